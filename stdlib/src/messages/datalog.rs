//! Messages about plain Datalog.

catalogue! {
    DATALOG_SYNTAX = Error "datalog/syntax",
        "The program is not in the Datalog that acec reads.",
        Datalog("path(x, y) :- edge(x y).");
}
