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
}
