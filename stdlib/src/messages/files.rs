//! Messages about files, tables and options.

catalogue! {
    IO = Error "ace/io",
        "A file could not be read or written. The message gives its name and the system's reason.",
        Described("acec query missing.ace");
}
