"""Fail where source files of a crate import each other in a circle that spans folders.

    import_circles.py [CRATE_FOLDER...]

Files of one folder do one job and may know each other. Between folders, imports go one way.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import networkx
import tree_sitter
import tree_sitter_rust

Module = tuple[str, ...]

RUST = tree_sitter.Parser(tree_sitter.Language(tree_sitter_rust.language()))
PATHS = ("scoped_identifier", "scoped_type_identifier")


def segments(node: tree_sitter.Node | None) -> Module:
    text = node.text.decode() if node and node.text else ""
    return tuple(re.findall(r"\w+", text))


def imported(node: tree_sitter.Node, prefix: Module = ()) -> Iterator[Module]:
    """The paths of a `use` tree, with its braces multiplied out."""
    if node.type == "scoped_use_list":
        prefix += segments(node.child_by_field_name("path"))
        yield from imported(node.named_children[-1], prefix)
    elif node.type == "use_list":
        for child in node.named_children:
            yield from imported(child, prefix)
    elif node.type == "use_as_clause":
        yield prefix + segments(node.child_by_field_name("path"))
    else:
        yield prefix + segments(node)


def paths(node: tree_sitter.Node) -> Iterator[Module]:
    """Every path that a file names, outside its inline test module."""
    if node.type == "use_declaration":
        yield from imported(node.named_children[-1])
    elif node.type in PATHS:
        yield segments(node)
    elif node.type != "mod_item" or segments(node.child_by_field_name("name")) != ("tests",):
        for child in node.named_children:
            yield from paths(child)


def module_of(file: Path, source: Path) -> Module:
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts


def absolute(path: Module, within: Module, files: dict[Module, Path]) -> Module | None:
    """The path from the crate's root, unless it names something outside the crate."""
    if path[:1] == ("crate",):
        return path[1:]
    if path[:1] not in (("self",), ("super",)) and within + path[:1] not in files:
        return None
    while path[:1] == ("super",):
        path, within = path[1:], within[:-1]
    return within + tuple(segment for segment in path if segment != "self")


def import_graph(source: Path) -> "networkx.DiGraph[Path]":
    # A library's root replaces the binary's, which nothing can import.
    found = sorted(source.rglob("*.rs"), key=lambda file: file.name == "lib.rs")
    files = {module_of(file, source): file for file in found}
    named = {
        module: [
            target
            for path in paths(RUST.parse(file.read_bytes()).root_node)
            if (target := absolute(path, module, files)) is not None
        ]
        for module, file in files.items()
        if "tests" not in module
    }
    exported = {path[-1]: path for path in named.get((), []) if len(path) > 1}
    graph: networkx.DiGraph[Path] = networkx.DiGraph()
    for module, targets in named.items():
        for target in targets:
            if target and target[:1] not in files:
                target = exported.get(target[0], target)
            while target not in files:
                target = target[:-1]
            graph.add_edge(files[module], files[target])
    return graph


def main() -> None:
    listed = subprocess.check_output(["git", "ls-files", "*/Cargo.toml"], text=True)
    crates = [Path(name) for name in sys.argv[1:]] or [Path(f).parent for f in listed.split()]
    failed = False
    for crate in crates:
        graph = import_graph(crate / "src")
        for circle in networkx.strongly_connected_components(graph):
            crossing = [(a, b) for a, b in graph.subgraph(circle).edges if a.parent != b.parent]
            if crossing:
                failed = True
                print(f"{len(circle)} files of {crate} import each other in a circle, through:")
                for importer, target in sorted(crossing):
                    print(f"  {importer.relative_to(crate)} -> {target.relative_to(crate)}")
    sys.exit(failed)


if __name__ == "__main__":
    main()
