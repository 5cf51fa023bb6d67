//! Messages about an answer.

catalogue! {
    ALSO_DENIED = Warning "ace/w-also-denied",
        "Some of the answers to a question both follow and are denied, so the policy contradicts \
         itself about them. To let the denial win, start the rule that grants with \"By default\".",
        Ace("Every user can read Payroll. No guest can read Payroll. Gus is a user and is a guest. \
             Who can read Payroll?");
}
