#!/usr/bin/env python3
"""Derive words.txt from the database files of WordNet 3.0.

    derive.py /usr/share/wordnet > words.txt

Each line is a word, a space and its traits, in byte order, so that acec can search the file as it is.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HUMAN_NOUN, NEUTER_NOUN, OPEN_NOUN = "h", "n", "o"
INTRANSITIVE, TRANSITIVE, DITRANSITIVE = "i", "t", "d"
DOUBLES_CONSONANT = "2"
ADJECTIVE, ADVERB = "a", "r"
PLURAL_OF = "="  # last on its line, and followed by the singular

# Numbers from WordNet's lexnames(5) and wninput(5).
PERSON_FILE = 18
INTRANSITIVE_FRAMES = {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27}
DITRANSITIVE_FRAME = 14

# Shorter words are mostly letters and abbreviations. A capital marks a name.
WORD = re.compile(r"(?=.{3})[a-z]+(-[a-z]+)*")
NUMERAL_GLOSS = re.compile(r"being .* (more|less) than |denoting a quantity consisting of ")


@dataclass(frozen=True)
class Sense:
    word: str
    lexicographer_file: int
    frames: frozenset[int]
    gloss: str


def senses(path: Path) -> Iterator[Sense]:
    """Each sense of each plain word in a data file, whose format is in wndb(5)."""
    for line in path.read_text(encoding="latin-1").splitlines():
        if line.startswith(" "):
            continue
        record, _, gloss = line.partition(" | ")
        fields = record.split()
        pointers_at = 4 + 2 * int(fields[3], 16)
        frames = fields[pointers_at + 2 + 4 * int(fields[pointers_at]) :]
        for number, marked in enumerate(fields[4:pointers_at:2], start=1):
            word = marked.partition("(")[0]
            if WORD.fullmatch(word):
                pairs = zip(frames[1::3], frames[2::3], strict=True)
                own = frozenset(int(frame) for frame, of in pairs if int(of, 16) in (0, number))
                yield Sense(word, int(fields[1]), own, gloss)


def exceptions(path: Path) -> Iterator[tuple[str, str]]:
    """Each irregular form, with its first lemma."""
    for line in path.read_text(encoding="latin-1").splitlines():
        form, lemma, *_ = line.split()
        if WORD.fullmatch(form) and form != lemma:
            yield form, lemma


def nouns(folder: Path) -> dict[str, str]:
    is_person: dict[str, set[bool]] = defaultdict(set)
    for sense in senses(folder / "data.noun"):
        is_person[sense.word].add(sense.lexicographer_file == PERSON_FILE)
    return {
        word: HUMAN_NOUN if all(kinds) else OPEN_NOUN if any(kinds) else NEUTER_NOUN
        for word, kinds in is_person.items()
    }


def verbs(folder: Path) -> dict[str, str]:
    frames: dict[str, set[int]] = defaultdict(set)
    for sense in senses(folder / "data.verb"):
        frames[sense.word] |= sense.frames
    doubling = {
        lemma for form, lemma in exceptions(folder / "verb.exc") if form == f"{lemma}{lemma[-1]}ed"
    }
    return {
        word: INTRANSITIVE * bool(numbers & INTRANSITIVE_FRAMES)
        + TRANSITIVE * bool(numbers - INTRANSITIVE_FRAMES)
        + DITRANSITIVE * (DITRANSITIVE_FRAME in numbers)
        + DOUBLES_CONSONANT * (word in doubling)
        for word, numbers in frames.items()
    }


def adjectives(folder: Path) -> dict[str, str]:
    """The adjectives but for numerals, which would count nothing."""
    found = senses(folder / "data.adj")
    return {sense.word: ADJECTIVE for sense in found if not NUMERAL_GLOSS.match(sense.gloss)}


def adverbs(folder: Path, other_words: set[str]) -> dict[str, str]:
    """The adverbs that look like one or are nothing else.

    With "light" as an adverb, "a red light flashes" would have two readings.
    """
    words = {sense.word for sense in senses(folder / "data.adv")}
    return {word: ADVERB for word in words if word.endswith("ly") or word not in other_words}


def derive(folder: Path) -> list[str]:
    genders = nouns(folder)
    classes = [genders, verbs(folder), adjectives(folder)]
    classes.append(adverbs(folder, {word for words in classes for word in words}))
    plurals = exceptions(folder / "noun.exc")
    classes.append({form: PLURAL_OF + lemma for form, lemma in plurals if lemma in genders})
    traits: dict[str, str] = defaultdict(str)
    for words in classes:
        for word, letters in words.items():
            traits[word] += letters
    return [f"{word} {traits[word]}\n" for word in sorted(traits)]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.stdout.writelines(derive(Path(sys.argv[1])))
