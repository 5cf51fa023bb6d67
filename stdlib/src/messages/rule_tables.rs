//! Messages about decision tables and scales.

catalogue! {
    RULE_TABLE = Error "ace/table",
        "A decision table or a scale cannot be read. A sentence says what it gives, and each of its \
         lines starts with `|`. A heading is an attribute. A cell is a value, a comparison, a range, \
         a list or `any`, and a result may be a formula. The message points at the cell.",
        Ace("Policy: Post\n\nThe fee of a parcel is given by this table:\n| weight | fee |\n\
             | about $2 | $5 |");
    ROWS_OVERLAP = Error "ace/rows-overlap",
        "Two rows of a table apply to the same input and give different results, or two bands of a \
         scale share a part. The order of the rows decides nothing. The message shows an input that \
         meets both.",
        Ace("Policy: Post\n\nThe fee of a parcel is given by this table:\n| weight | fee |\n\
             | up to 2 kg | $5 |\n| 2 kg or more | $9 |");
    TABLE_GAP = Warning "ace/w-table-gap",
        "No row of a table applies to a value between its ranges, so the table gives nothing for \
         it. In a scale, no rate applies to that part. The message shows such an input.",
        Ace("Policy: Post\n\nThe fee of a parcel is given by this table:\n| weight | fee |\n\
             | under 2 kg | $5 |\n| over 2 kg | $9 |");
}
