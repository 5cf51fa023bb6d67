"""Drives `acec lsp` with a real client, which also checks each message against the protocol.

Run `ACEC=target/debug/acec pytest compiler/cli/tests/editor`.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = pytest.mark.asyncio

ACEC = str(Path(os.environ.get("ACEC", "target/debug/acec")).resolve())
PATIENCE_SECONDS = 60

Span = tuple[int, int, int]
"""A line, and the columns at which something starts and ends on it."""


@pytest_lsp.fixture(  # type: ignore[untyped-decorator]
    config=ClientServerConfig(server_command=[ACEC, "lsp"]),
)
async def client(lsp_client: LanguageClient) -> AsyncIterator[None]:
    capabilities = client_capabilities("neovim")
    if capabilities.workspace:
        capabilities.workspace.inlay_hint = None
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


def span(found: types.Range) -> Span:
    assert found.start.line == found.end.line
    return (found.start.line, found.start.character, found.end.character)


def range_of(line: int, start: int, end: int) -> types.Range:
    return types.Range(types.Position(line, start), types.Position(line, end))


class Tab:
    """A file that is open in the editor, whether or not it was saved."""

    def __init__(self, client: LanguageClient, path: Path, text: str) -> None:
        self.client, self.uri, self.version = client, path.as_uri(), 1
        self.id = types.TextDocumentIdentifier(self.uri)
        item = types.TextDocumentItem(self.uri, "ace", self.version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def edit(self, where: types.Range, text: str) -> None:
        self.version += 1
        self.client.diagnostics.pop(self.uri, None)
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangePartial(where, text)],
            )
        )

    async def diagnostics(
        self, wanted: Callable[[list[types.Diagnostic]], bool] = lambda _: True
    ) -> list[types.Diagnostic]:
        """The first that are published and are as wanted."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                found = self.client.diagnostics.get(self.uri)
                if found is not None and wanted(list(found)):
                    return list(found)
                await asyncio.sleep(0.005)

    async def completions(self, line: int, column: int) -> list[types.CompletionItem]:
        params = types.CompletionParams(self.id, types.Position(line, column))
        items = await self.client.text_document_completion_async(params)
        assert not isinstance(items, types.CompletionList)
        return list(items or [])

    async def hover(self, line: int, column: int) -> str:
        params = types.HoverParams(self.id, types.Position(line, column))
        hover = await self.client.text_document_hover_async(params)
        assert hover and isinstance(hover.contents, types.MarkupContent)
        return hover.contents.value

    async def antecedent(self, line: int, column: int) -> Span | None:
        params = types.DefinitionParams(self.id, types.Position(line, column))
        found = await self.client.text_document_definition_async(params)
        return span(found.range) if isinstance(found, types.Location) else None

    async def hints(self) -> list[tuple[int, int, object]]:
        everything = types.Range(types.Position(0, 0), types.Position(999, 0))
        params = types.InlayHintParams(self.id, everything)
        hints = await self.client.text_document_inlay_hint_async(params)
        return [(it.position.line, it.position.character, it.label) for it in hints or []]


async def test_a_repair_is_a_quick_fix_that_mends_the_text(
    client: LanguageClient, tmp_path: Path
) -> None:
    tab = Tab(client, tmp_path / "p.ace", "Ann waits.\r\nBob sleeps\r\n")
    [error] = await tab.diagnostics()
    assert (span(error.range), error.severity) == ((1, 4, 10), 1)
    params = types.CodeActionParams(tab.id, error.range, types.CodeActionContext([error]))
    [action] = await client.text_document_code_action_async(params) or []
    assert isinstance(action, types.CodeAction) and action.edit and action.edit.changes
    [edit] = action.edit.changes[tab.uri]
    assert (span(edit.range), edit.new_text) == ((1, 10, 10), ".")
    tab.edit(edit.range, edit.new_text)
    assert await tab.diagnostics() == []


async def test_an_edit_moves_the_other_diagnostics(client: LanguageClient, tmp_path: Path) -> None:
    tab = Tab(client, tmp_path / "p.ace", "Ann waits.\n\nBob sees ~.\n")
    await tab.diagnostics()
    tab.edit(range_of(0, 10, 10), "\nCy sees @.")
    found = await tab.diagnostics()
    assert sorted(span(it.range) for it in found) == [(1, 8, 9), (3, 9, 10)]


async def test_positions_count_utf16_units_of_the_text_as_typed(
    client: LanguageClient, tmp_path: Path
) -> None:
    # An accent that composes, an invisible space, and a character of two units.
    tab = Tab(client, tmp_path / "p.ace", 'Zoe\u0308\u200b says "\U0001f600" to ~.')
    [error] = await tab.diagnostics()
    assert span(error.range) == (0, 19, 20)
    tab.edit(error.range, "a man X. X waits")
    assert await tab.diagnostics() == []
    assert await tab.antecedent(0, 28) == (0, 25, 26)


async def test_only_the_blocks_of_markdown_are_read(client: LanguageClient, tmp_path: Path) -> None:
    tab = Tab(client, tmp_path / "p.md", "Prose ~ here.\n\n> ```ace\n> Ann sees ~.\n> ```\n")
    assert [span(it.range) for it in await tab.diagnostics()] == [(3, 11, 12)]


async def test_completion_offers_what_the_grammar_allows(
    client: LanguageClient, tmp_path: Path
) -> None:
    tab = Tab(client, tmp_path / "p.ace", "Every clerk waits.\nEvery cl\n\n# Every \n\nEvery ")
    await tab.diagnostics()
    items = {it.label: it for it in await tab.completions(1, 8)}
    assert "waits" not in items and "every" not in items
    edit = items["clerk"].text_edit
    assert isinstance(edit, types.TextEdit) and span(edit.range) == (1, 6, 8)
    assert "If" in [it.label for it in await tab.completions(1, 0)]
    assert await tab.completions(3, 8) == []
    assert "<a singular noun>" in [it.label for it in await tab.completions(5, 6)]


@pytest.mark.parametrize("rest", ["", "Bob sees ~."])
async def test_hover_gives_the_paraphrase_and_the_rule(
    client: LanguageClient, tmp_path: Path, rest: str
) -> None:
    text = f"Ann sings.\nIf there is a clerk then the clerk waits.\n{rest}"
    hover = await Tab(client, tmp_path / "p.ace", text).hover(1, 15)
    assert "Every clerk waits." in hover and "wait(Clerk) :- clerk(Clerk)." in hover
    assert "Ann" not in hover


async def test_an_anaphor_leads_to_its_antecedent(client: LanguageClient, tmp_path: Path) -> None:
    text = "A woman owns a car.\nShe washes the car.\nIf X sings then X waits.\nIf X runs then X sings."
    tab = Tab(client, tmp_path / "p.ace", text)
    assert await tab.antecedent(1, 1) == (0, 2, 7)
    assert await tab.antecedent(1, 16) == (0, 15, 18)
    assert await tab.antecedent(3, 15) == (3, 3, 4)
    assert await tab.antecedent(3, 3) is None


async def test_colours_follow_the_reading(client: LanguageClient, tmp_path: Path) -> None:
    tab = Tab(client, tmp_path / "p.ace", "Ann orders\n an order.")
    tokens = await client.text_document_semantic_tokens_full_async(
        types.SemanticTokensParams(tab.id)
    )
    keyword, noun, name, verb = range(4)
    assert tokens and list(tokens.data) == [
        *(0, 0, 3, name, 0),
        *(0, 4, 6, verb, 0),
        *(1, 1, 2, keyword, 0),
        *(0, 3, 5, noun, 0),
    ]


@pytest.fixture
def project(tmp_path: Path) -> Path:
    folder = tmp_path / "café rules"
    folder.mkdir()
    for name, text in {
        "acec.toml": 'files = ["a.ace", "b.ace"]\n'
        '[[data]]\nfile = "t.csv"\nas = "{{name}} is a clerk."',
        "t.csv": "name\nAnn\nBob\n",
        "a.ace": "Every clerk waits.",
        "b.ace": "Who waits?\nHow many clerks wait?",
    }.items():
        (folder / name).write_text(text)
    return folder


async def test_answers_follow_unsaved_edits_of_the_project(
    client: LanguageClient, project: Path
) -> None:
    questions = Tab(client, project / "b.ace", (project / "b.ace").read_text())
    assert await questions.hints() == [(0, 10, "Ann, Bob."), (1, 21, "2.")]
    Tab(client, project / "a.ace", "Cy waits.")
    assert await questions.hints() == [(0, 10, "Cy."), (1, 21, "0.")]


async def test_references_are_the_forms_of_a_word_in_the_project(
    client: LanguageClient, project: Path
) -> None:
    tab = Tab(client, project / "a.ace", "Every clerk waits.")
    params = types.ReferenceParams(types.ReferenceContext(True), tab.id, types.Position(0, 8))
    found = await client.text_document_references_async(params) or []
    assert [(it.uri, span(it.range)) for it in found] == [
        (tab.uri, (0, 6, 11)),
        ((project / "b.ace").as_uri(), (1, 9, 15)),
    ]


async def test_a_contradiction_with_the_data_is_reported(
    client: LanguageClient, project: Path
) -> None:
    tab = Tab(client, project / "a.ace", "Every clerk waits.")
    tab.edit(range_of(0, 18, 18), "\nAnn does not wait.")
    [found] = await tab.diagnostics(bool)
    assert found.code == "ace/contradiction-derived"


async def test_a_test_file_shows_its_wrong_answers(client: LanguageClient, project: Path) -> None:
    cases = "Case: one\nCy is a clerk.\nWho waits? Cy.\nDoes Cy wait? No.\n"
    [found] = await Tab(client, project / "a.test.ace", cases).diagnostics()
    assert (span(found.range), found.message) == ((3, 0, 17), "the answer is: Yes.")


async def test_positions_beyond_the_text_do_no_harm(client: LanguageClient, tmp_path: Path) -> None:
    tab = Tab(client, tmp_path / "p.ace", "")
    tab.edit(range_of(7, 90, 3), "Ann waits.")
    assert await tab.diagnostics() == []
    assert await tab.antecedent(50, 50) is None
    assert await tab.completions(50, 50)
