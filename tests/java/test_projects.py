"""Finding and compiling a Java agent's project, however untidy."""

import io
import os
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.java_projects import agent, plan, write
from tickscope import InputError
from tickscope.arena.failures import AgentError
from tickscope.arena.java import cache, project
from tickscope.arena.java.class_index import ClassIndex
from tickscope.arena.java.compiler import build
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.java.loading import compile_agent
from tickscope.arena.java.project import Project
from tickscope.arena.java.sources import read_source
from tickscope.arena.loading import load_preset
from tickscope.arena.naming import may_be, told_apart
from tickscope.arena.specs import AgentSpec

BROKEN = "package mine; class Broken { this is not Java"
SMALL_GVGAI = {
    "src/core/game/Game.java": "package core.game; public class Game {}",
    "src/core/game/ForwardModel.java": "package core.game; public class ForwardModel extends Game {}",
    "src/core/game/StateObservation.java": """package core.game;
        public class StateObservation { ForwardModel model; public void onlyHere() {} }""",
}


def jar_of(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as jar:
        for name, data in files.items():
            jar.writestr(name, data)
    return content.getvalue()


def needed(file):
    index = ClassIndex(Project.around(file))
    return {source.path for source in index.needed_by([index.agent])}


@pytest.fixture
def processes(monkeypatch):
    """The commands that are run from here on."""
    commands, run = [], subprocess.run
    monkeypatch.setattr(
        subprocess,
        "run",
        lambda command, **options: commands.append(command) or run(command, **options),
    )
    return commands


def test_an_untidy_project_runs_as_in_its_ide(tmp_path, processes):
    library = write(tmp_path, {"library/Words.java": "package words; public class Words {}"})
    classes = build(library).class_path[0]
    words = jar_of({"words/Words.class": (classes / "words/Words.class").read_bytes()})
    main = """package tsi.mine;
        import helpers.*;
        public class Agent {
            public static void main(String[] arguments) throws Exception {
                boolean[] checks = {
                    Latin.año.equals("\\u00f1\\u20ac"), "ñ€".equals(Latin.año), Near.IS_NEAR,
                    new Second() != null, new words.Words() != null,
                    Class.forName("plugins." + "Late") != null,
                    Agent.class.getResourceAsStream("weights.txt").read() == '7',
                    Agent.class.getResourceAsStream("/top.txt").read() == '8',
                };
                System.out.print(java.util.Arrays.toString(checks));
            }
        }"""
    folder = tmp_path / "práctica 1"
    used = {
        "src/entrega final/Agent (2).java": main.encode("utf-8-sig"),
        "src/entrega final/Near.java": "package tsi.mine; class Near { static boolean IS_NEAR = true; }",
        "src/entrega final/First.java": "package tsi.mine; class First {} class Second {}",
        "src/entrega final/weights.txt": "7",
        "resources/top.txt": "8",
        "src/plugins/Late.java": "/* package wrong; */ package plugins; class Late {}",
        "src/Latin.java": """package helpers;
            public class Latin { public static String año = "ñ€"; }""".encode("cp1252"),
        "lib/deep/words.jar": words,
    }
    unused = {
        "src/entrega final/Broken.java": "package tsi.mine; class Broken { this is not Java",
        "src/entrega final/Near - copy.java": "package tsi.mine; class Near {}",
        "src/entrega final/log.txt": "",
        "src/entrega final/Empty.java": "",
        "src/a/Near.java": "package tsi.mine; class Near { static boolean IS_NEAR = false; }",
        "lib/half downloaded.jar": "PK",
        "out/artifacts/old.jar": words,
    }
    file = write(folder, used | unused)
    before = sorted(folder.rglob("*"))

    made = build(file)
    class_path = os.pathsep.join(map(str, made.class_path))
    ran = subprocess.run([find_jdk().java, "-cp", class_path, made.class_name], capture_output=True)
    assert ran.stdout.decode() == f"[{', '.join(['true'] * 8)}]", ran.stderr
    assert set(made.sources) == {folder / name for name in used}
    assert made.source_files["tsi/mine/Agent.java"] == file
    assert sorted(folder.rglob("*")) == before

    processes.clear()
    write(folder, {"src/entrega final/Broken.java": BROKEN})
    assert build(file) == made
    assert processes == []


def test_a_copy_of_gvgai_is_compiled_once_and_comes_first(tmp_path, processes, capsys):
    source = "package mine; class Agent { void f(core.game.StateObservation s) { s.onlyHere(); } }"
    ana = write(tmp_path / "ana", {"src/mine/Agent.java": source} | SMALL_GVGAI)
    bob = write(tmp_path / "bob", {"src/mine/Agent.java": f"{source} // Bob's"} | SMALL_GVGAI)
    first = build(ana)
    processes.clear()
    with ThreadPoolExecutor() as threads:
        (second,) = {made.class_path for made in threads.map(build, [bob] * 3)}
    assert first.has_own_gvgai
    assert second[1] == first.class_path[1]
    assert len(processes) == 1

    write(
        tmp_path / "bob", {"src/core/game/Game.java": "package core.game;\nclass Game { Lost x; }"}
    )
    with pytest.raises(AgentError) as raised:
        build(bob)
    failure = raised.value.failure
    assert failure.message == "Agent.java:1: cannot find symbol: method onlyHere()"
    assert failure.traceback.startswith(f"{bob}:1: error")
    assert f"{tmp_path / 'bob/src/core/game/Game.java'}:2: error" in failure.traceback
    bob.write_text(agent())
    assert not compile_agent(bob, "").build.has_own_gvgai
    assert "Game.java:2: error" in capsys.readouterr().err


@pytest.mark.parametrize(
    "layout",
    [
        ["src/main/java/mine/Agent.java", "src/main/java/mine/Plan.java"],
        ["bots/src/main/java/mine/Agent.java", "base/src/main/java/mine/Plan.java", "pom.xml"],
        ["agents/mine/Agent.java", "src/mine/Plan.java", ".classpath"],
        ["Agent.java", "src/mine/Plan.java", ".idea/misc.xml"],
        ["src/submissions/ana/Agent.java", "src/mine/Plan.java"],
    ],
)
def test_a_helper_is_found_in_each_usual_layout(tmp_path, layout):
    file, helper, *settings = layout
    files = {file: agent(act="return Plan.next();"), helper: plan("UP")}
    settings += ["bots/pom.xml"] if "pom.xml" in settings else []
    write(tmp_path, files | dict.fromkeys(settings, ""))
    assert needed(tmp_path / file) == {tmp_path / file, tmp_path / helper}


def test_a_file_in_its_proper_place_comes_before_a_nearer_backup(tmp_path):
    files = {"src/mine/Agent.java": agent(act="return other.Plan.next();")}
    files |= dict.fromkeys(["src/mine/old/Plan.java", "src/other/Plan.java"], plan("UP", "other"))
    file = write(tmp_path, files)
    assert needed(file) == {file, tmp_path / "src/other/Plan.java"}


@pytest.mark.parametrize("package", ["mine", ""])
@pytest.mark.parametrize("folder", ["src/submissions", "submissions"])
def test_one_submission_never_borrows_from_another(tmp_path, folder, package):
    source = agent(package, "return Plan.next();")
    helper = plan("UP") if package else "class Plan {}"
    files = {"ana/Agent.java": source, "bob/Agent.java": source, "bob/Plan.java": helper}
    ana = write(tmp_path / folder, files)
    assert needed(ana) == {ana}


def test_the_search_in_a_huge_folder_is_bounded_and_keeps_out_of_other_projects(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(project, "MAX_FILES", 50)
    files = {"Agent.java": agent(act="return Plan.next();"), "Plan.java": plan("UP")}
    files |= {f"photos/{number}/a.jpg": "" for number in range(100)}
    files |= {f"gvgai-master/{name}": text for name, text in SMALL_GVGAI.items()}
    file = write(tmp_path, files)
    assert len(Project.around(file).files) <= 50
    assert needed(file) == {file, tmp_path / "Plan.java"}


def test_jars_that_the_settings_name(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    jars = [
        ".m2/repository/org/some/maven/1.2/maven-1.2.jar",
        ".gradle/caches/modules-2/files-2.1/org.some/gradle/3/5e1f/gradle-3.jar",
        "elsewhere/eclipse.jar",
        "p/third party/idea.jar",
    ]
    pom = """<project xmlns="http://maven.apache.org/POM/4.0.0"><properties><v>1.2</v></properties>
        <dependencies><dependency><groupId>org.some</groupId><artifactId>maven</artifactId>
        <version>${v}</version></dependency></dependencies></project>"""
    files = {
        "p/src/mine/Agent.java": agent(),
        "p/pom.xml": pom,
        "p/build.gradle": "implementation 'org.some:gradle:3'\nimplementation 'not:there:1'",
        "p/.classpath": '<classpathentry kind="lib" path="../elsewhere/eclipse.jar"/>',
        "p/p.iml": '<root url="jar://$MODULE_DIR$/third party/idea.jar!/" />',
    }
    file = write(tmp_path, files | dict.fromkeys(jars, jar_of({"a": ""})))
    assert Project.around(file).jars == [tmp_path / jar for jar in jars]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_one_accent_in_a_short_file_is_read_right(tmp_path, encoding):
    for letter in "áéñÑüßçãÀ¿¡º°²€“’–×µ":
        text = f"class A {{ char c = '{letter}'; }}"
        assert read_source(write(tmp_path, {"A.java": text.encode(encoding)})) == text


def test_a_jar_needs_a_class_only_if_that_is_in_doubt(tmp_path):
    one, two = jar_of({"a/Agent.class": ""}), jar_of({"a/Agent.class": "", "b/Agent.class": ""})
    write(tmp_path, {"one.jar": one, "two.jar": two, "text.jar": "text"})
    made = build(tmp_path / "one.jar")
    assert (made.class_name, made.class_path) == ("a.Agent", (tmp_path / "one.jar",))
    for name, class_name, message in [
        ("two.jar", "", "as in two.jar:a.Agent"),
        ("two.jar", "b.Agnet", "Did you mean 'b.Agent'"),
        ("text.jar", "a.Agent", "is not a jar"),
    ]:
        with pytest.raises(InputError, match=message):
            build(tmp_path / name, class_name)


def test_the_cache_drops_what_has_long_been_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKSCOPE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_ENTRIES", 2)
    for age, key in enumerate(["used", "old"]):
        os.utime(cache.entry(key, os.listdir), (age, age))
    cache.existing_entry("used")
    for key in ("new", "newer"):
        cache.entry(key, os.listdir)
    assert [key for key in ("old", "used", "new", "newer") if not cache.existing_entry(key)] == [
        "old"
    ]


@pytest.mark.parametrize(
    ("version", "cause"),
    [(None, "none was found"), ("1.8.0_392", "is version 8"), ("21.0.1", "has no compiler")],
)
def test_without_a_jdk_one_sentence_says_what_to_install(tmp_path, monkeypatch, version, cause):
    for name in ("PATH", "JAVA_HOME", "HOME", "USERPROFILE", "PROGRAMFILES"):
        monkeypatch.setenv(name, str(tmp_path))
    if version:
        write(tmp_path, {"release": f'JAVA_VERSION="{version}"\n'})
    with pytest.raises(InputError, match=f"^A Java agent needs a JDK.*{cause}: install one"):
        find_jdk()


@settings(derandomize=True, deadline=None)
@given(st.sets(st.lists(st.sampled_from("abc"), max_size=3).map(tuple), min_size=2, max_size=6))
def test_namesakes_get_ids_and_titles_of_their_own(folders):
    namesake = replace(load_preset("mcts").info, id="Agent.java:mine.Agent", title="mine.Agent")
    files = [Path("/class", *folder, "Agent.java") for folder in folders]
    infos = told_apart(
        [replace(namesake, spec=AgentSpec("mine.Agent", file=each)) for each in files]
    )
    assert len({info.id for info in infos}) == len({info.title for info in infos}) == len(files)
    assert all(may_be(info.id, info) for info in infos)
