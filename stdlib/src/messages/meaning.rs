//! Messages about what a text means.

catalogue! {
    UNSUPPORTED = Error "ace/unsupported",
        "The sentence is ACE, but has no meaning as a rule or fact with one model. The message \
         names the construct and a way to say it instead.",
        Ace("Every clerk waits or sleeps.");
}
