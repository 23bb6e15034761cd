from typing import Annotated

import typer

from tickscope.app.commands.options import AgentFiles, GameFolders

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def games(context: typer.Context, folders: GameFolders = None, agent: AgentFiles = None) -> None:
    """List the games, or keep a collection of them for later runs."""
    if context.invoked_subcommand:
        return
    from itertools import groupby

    from tickscope.app.library import GameLibrary
    from tickscope.arena.java.project import project_games
    from tickscope.arena.specs import AgentSpec
    from tickscope.engine.kept_collections import GVGAI_HINT

    library = GameLibrary(folders or [], project_games(map(AgentSpec.parse, agent or [])))
    listings = library.listings()
    width = max(len(listing.id) for listing in listings)
    for collection, group in groupby(listings, key=lambda listing: listing.collection):
        print(f"{collection} ({library.catalogue.folders[collection]})")
        for listing in group:
            levels = f"{len(listing.levels)} level{'' if len(listing.levels) == 1 else 's'}"
            problem = listing.problem
            about = f"does not load: {problem}" if problem else f"{levels}  {listing.goal}"
            print(f"  {listing.id:<{width}}  {about}".rstrip())
    for name, folder in library.catalogue.folders.items():
        if not any(listing.collection == name for listing in listings):
            print(f"{name} ({folder}): {'no games' if folder.is_dir() else 'the folder is gone'}")
    if len(library.catalogue.folders) == 1:
        print(f"\n{GVGAI_HINT}")


@app.command()
def add(place: Annotated[str, typer.Argument(metavar="DIR|GIT_URL")]) -> None:
    """Keep a folder of games, or a clone of a git repository, for later runs."""
    from tickscope.engine import InputError
    from tickscope.engine.catalogue import game_files
    from tickscope.engine.kept_collections import add_collection, remove_collection

    name, folder = add_collection(place)
    count = len(list(game_files(folder)))
    if not count:
        remove_collection(name)
        raise InputError(f"{place} has no games: no .txt file in it starts with BasicGame.")
    print(f"The collection {name} has {count} game{'' if count == 1 else 's'}, in {folder}.")


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Forget a collection. Its files stay."""
    from tickscope.engine.kept_collections import remove_collection

    print(f"Forgot the collection {name}. Its files are still in {remove_collection(name)}.")
