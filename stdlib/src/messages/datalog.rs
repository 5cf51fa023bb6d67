//! Messages about plain Datalog.

catalogue! {
    DATALOG_SYNTAX = Error "datalog/syntax",
        "The program is not in the Datalog that acec reads.",
        Datalog("path(x, y) :- edge(x y).");
    DATALOG_UNDEFINED = Error "datalog/undefined",
        "A relation is used, but never declared, stated or derived; or a type is not declared. \
         This is most often a misspelling. A relation that is meant to be empty, or that another \
         file fills, needs a `.decl`.",
        Datalog("shipped(1). .output shiped");
    DATALOG_MISMATCH = Error "datalog/mismatch",
        "A relation is declared twice or used with two arities, or a number stands where a \
         symbol is declared, or the other way round.",
        Datalog(".decl stock(n: number) stock(\"many\").");
    DATALOG_UNSAFE = Error "datalog/unsafe",
        "Nothing gives a variable a value. Atoms bind variables, and so does `x = expression`. \
         A negation or a comparison only tests them, and what an aggregate binds stays inside it.",
        Datalog("loan(1, 2). loans(r, n) :- n = count : { loan(r, _) }.");
    DATALOG_UNSUPPORTED = Error "datalog/unsupported",
        "The program uses a part of Soufflé's language that acec does not run, such as records, \
         components, functors or the preprocessor. The message names it.",
        Datalog(".type Pair = [a: number, b: number]");
    DATALOG_UNSTRATIFIED = Error "datalog/unstratified",
        "A relation depends on itself through a negation or an aggregate, so the program has no \
         one model. Only a `count` that is just tested against a lower bound may recurse. The \
         message shows a shortest such cycle.",
        Datalog("node(1). odd(x) :- node(x), !odd(x).");
    DATALOG_FACTS = Error "datalog/facts",
        "A row of a `.facts` file does not fit its declaration: it has too few or too many \
         fields, or a word in a number column. Fields are separated by single tabs.",
        Described("acec run stock.dl, where a line of stock.facts has spaces for its tab");
    DATALOG_NO_VALUE = Warning "datalog/w-no-value",
        "An expression or comparison had no value for some rows, as in a division by zero or the \
         sum of a symbol and a number. The rule concluded nothing from those rows.",
        Datalog("n(0). inverse(10 / x) :- n(x). .printsize inverse");
}
