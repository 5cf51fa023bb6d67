//! Calls `acec_english` where it has these functions, and reports their absence until then.
#![allow(unused)]

use acec_drs::{Diagnostic, Discourse, Drs, Source};
use acec_english::{Lexicon, Options, Reading};
use std::sync::Arc;

pub fn read(source: &Arc<Source>, lexicon: &Lexicon, options: Options) -> Reading {
    fn read(_: &Arc<Source>, _: &Lexicon, _: Options) -> Reading {
        unimplemented!("the grammar")
    }
    {
        use acec_english::*;
        read(source, lexicon, options)
    }
}

pub fn paraphrase(drs: &Drs, lexicon: &Lexicon, options: Options) -> Option<String> {
    fn paraphrase(_: &Drs, _: &Lexicon, _: Options) -> Option<String> {
        None
    }
    {
        use acec_english::*;
        paraphrase(drs, lexicon, options)
    }
}
