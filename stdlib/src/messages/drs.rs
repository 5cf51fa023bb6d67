//! Messages about a DRS that is given in APE's notation, and about saying one back.

catalogue! {
    BAD_DRS = Error "ace/bad-drs",
        "The input is not a well-formed DRS in APE's notation. `acec parse` prints DRSs that can \
         be read back.",
        Described("acec query cut-short.drs");
}
