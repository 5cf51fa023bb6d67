//! Messages about files, tables and options.

catalogue! {
    IO = Error "ace/io",
        "A file could not be read or written. The message gives its name and the system's reason.",
        Described("acec query missing.ace");
    USAGE = Error "ace/usage",
        "The options or the request do not fit together. The message says what is missing.",
        Described("acec query policy.ace --data orders.csv");
}
