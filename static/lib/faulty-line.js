/** Finding the user's faulty line in a Python traceback, a Java stack trace or javac's errors. */

// Each matches a place in a file, and the source that is quoted under it.
const PYTHON_FRAME = /^ {2}File "(?<file>.*)", line \d+.*(\n {4}.*)*/gm;
const JAVA_FRAME = /^\tat (?<method>.*?)\(.*:\d+\)\n\t\t.*/gm;
const JAVAC_ERROR = /^.+\.java:\d+: error: .*(\n.*\n\s*\^)?(\n {2}.*)*/m;

const PYTHON_LIBRARY = /[\\/](site-packages|dist-packages|lib[\\/]python3[\d.]*)[\\/]|\\Lib\\|^</;
const GVGAI_PACKAGE = /^(core|ontology|tools)\./;

/**
 * @param {string} text
 * @returns {RegExpExecArray | undefined}
 */
export function faultyLine(text) {
  return inPython(text) ?? inJava(text) ?? JAVAC_ERROR.exec(text) ?? undefined;
}

/** The innermost frame comes last. @param {string} text */
function inPython(text) {
  const frames = [...text.matchAll(PYTHON_FRAME)];
  return frames.findLast(({ groups }) => !PYTHON_LIBRARY.test(groups?.file ?? "")) ?? frames.at(-1);
}

/** The innermost frame comes first, and the original exception last. @param {string} text */
function inJava(text) {
  const frames = [...text.matchAll(JAVA_FRAME)];
  const own = frames.filter(({ groups }) => !GVGAI_PACKAGE.test(groups?.method ?? ""));
  const candidates = own.length ? own : frames;
  const cause = text.lastIndexOf("\nCaused by: ", candidates.at(-1)?.index);
  return candidates.find(({ index }) => index > cause);
}
