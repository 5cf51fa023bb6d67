//! Messages about files, tables and options.

catalogue! {
    IO = Error "ace/io",
        "A file could not be read or written. The message gives its name and the system's reason.",
        Described("acec query missing.ace");
    USAGE = Error "ace/usage",
        "The options or the request do not fit together. The message says what is missing.",
        Described("acec query policy.ace --data orders.csv");
    ENCODING = Error "ace/encoding",
        "The file is not text, or a part of it is not in the encoding of the rest. Save it as UTF-8.",
        Described("acec query policy.docx");
    ENCODING_GUESSED = Note "ace/encoding-guessed",
        "The file is neither UTF-8 nor UTF-16, so its encoding was guessed from its bytes. If \
         accents come out wrong, save it as UTF-8.",
        Described("a policy that Notepad saved as ANSI");
    NO_BLOCKS = Warning "ace/w-no-blocks",
        "In a Markdown file only the code blocks marked `ace` are read, and this file has none.",
        Described("acec check README.md");
    WARNINGS_DENIED = Error "ace/warnings-denied",
        "The input raised a warning under `--deny-warnings`. Mend the sentence, or silence the \
         warning for it with a comment such as `# allow ace/w-collective`.",
        Described("acec check --deny-warnings policy.ace");
    NO_PARAPHRASE = Error "ace/no-paraphrase",
        "A paraphrase is printed only if it reads back as the same DRS, and none was found. The \
         text itself is in order.",
        Described("acec paraphrase policy.ace");
    MALFORMED_TABLE = Error "ace/malformed-table",
        "A row or cell of a table cannot be read, so none of the table is taken.",
        Described("a CSV row with more fields than its header");
    NO_COLUMN = Error "ace/no-column",
        "The template names a column that the table lacks. Case, spaces, hyphens and underscores \
         in a header do not matter. A table with no header has the columns `{{1}}`, `{{2}}` and so on.",
        Described("acec query --data users.csv --as '{{nmae}} is a user.'");
    AMBIGUOUS_CELL = Error "ace/ambiguous-cell",
        "A cell such as `01/02/2031` or `1.250` has two readings, and no other cell of its column \
         settles which is meant. Give `--date-order` or `--decimal-mark`.",
        Described("a column whose only date is 01/02/2031");
    CELL_READING = Warning "ace/w-cell-reading",
        "A cell was read in the usual way, but could have been meant in another. Such are a comma before \
         three digits, a two-digit year, a date with a time, a number that may stand for a date or \
         has lost digits, a merged row of a sheet, arrays that may belong side by side, and a number \
         that a list repeats.",
        Described("a column whose only number is 1,250");
    MIXED_COLUMN = Warning "ace/w-mixed-column",
        "A column of numbers or dates holds a cell that is neither. It becomes a name, so no \
         comparison holds of it.",
        Described("a column of ages with the cell n/a");
    TOTAL_ROW = Warning "ace/w-total-row",
        "A row starts with a word such as \"Total\". It is stated like any other row, so a sum \
         would count it again.",
        Described("a sheet whose last row is Total, 1200");
    DATA_ABOVE_HEADER = Warning "ace/w-data-above-header",
        "The header is the row that has the template's columns, and the rows above it are left out. \
         One of them looks like data, as after sorting a table together with its header.",
        Described("a CSV file whose lines are Ann,Audit and then name,team");
    TITLE_ROWS = Note "ace/title-rows",
        "The rows above a table's header are taken for titles, and state nothing.",
        Described("a sheet whose first row is Staff 2031, with the header below it");
    EMPTY_CELLS = Note "ace/empty-cells",
        "An empty cell states nothing: what the template says with it is left out for that row. \
         The rest of the template is still stated. So it is with an optional column that a table lacks.",
        Described("a row with a name and no age");
    NOT_STATED = Warning "ace/w-not-stated",
        "Only what a text states can be retracted, in the same or equivalent words. To withdraw a \
         conclusion, retract something that it rests on.",
        Described("acec kb retract rules.db conclusion.ace");
    FORMAT = Error "ace/format",
        "The file is not the compiled program or store that its name or first bytes promise: it is \
         damaged, or a newer acec wrote it. It was left as it was.",
        Described("acec query half-copied.db");
    QUESTIONS_NOT_STORED = Note "ace/questions-not-stored",
        "A store keeps facts and rules. The questions of a file that is added to one are neither \
         kept nor answered.",
        Described("acec kb add rules.db policy-with-questions.ace");
    WORD_SENSES = Note "ace/word-senses",
        "In a store that holds Wikidata, a name or noun means the entity with the lowest id among \
         those that carry it as their label. The note says which that is, and which words are \
         new. Once a block has used a word, its sense is fixed and is not announced again.",
        Described("acec query wikidata.db -q 'Is Berlin a city?'");
}
