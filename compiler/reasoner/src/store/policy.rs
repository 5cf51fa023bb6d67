//! A policy's glossary and passages on disk. An older store has their tables only while it holds a policy.

use std::sync::Arc;

use rusqlite::params;
use rustc_hash::FxHashMap;

use super::database::{ACE_VERSION, Database, POLICY_VERSION};
use crate::blocks::BlockId;
use crate::blocks::policy::{Home, Passage, Policy, SavedPassage};
use crate::diagnostics::Error;

pub(super) fn load(database: &Arc<Database>) -> Result<Option<Policy>, Error> {
    if database.version()? < POLICY_VERSION {
        return Ok(None);
    }
    let Some(json) = database
        .column::<String>("SELECT json FROM policy", [])?
        .pop()
    else {
        return Ok(None);
    };
    let mut policy: Policy = serde_json::from_str(&json)
        .map_err(|_| database.damaged("its glossary does not read back"))?;
    let database = Arc::clone(database);
    policy.stored = Some(Arc::new(move || passages(&database)));
    Ok(Some(policy))
}

fn passages(database: &Database) -> Result<Vec<Passage>, Error> {
    let rows = database.all("SELECT block, json FROM passage ORDER BY id", [], |row| {
        Ok((row.get::<_, Option<i64>>(0)?, row.get::<_, String>(1)?))
    })?;
    let restore = |(block, json): (Option<i64>, String)| {
        let saved: SavedPassage = serde_json::from_str(&json).ok()?;
        saved.restore(block.map(|it| BlockId(it.unsigned_abs())))
    };
    let passages: Option<_> = rows.into_iter().map(restore).collect();
    passages.ok_or_else(|| database.damaged("a text of its policy does not read back"))
}

pub(super) fn write(database: &Database, policy: Option<&Policy>) -> Result<(), Error> {
    let has_tables = database.version()? >= POLICY_VERSION;
    let Some(policy) = policy else {
        return match has_tables {
            true if database.is_sealed()? => {
                database.run("DELETE FROM policy; DELETE FROM passage")
            }
            true => database.run(&format!(
                "DROP TABLE policy; DROP TABLE passage; PRAGMA user_version = {ACE_VERSION}"
            )),
            false => Ok(()),
        };
    };
    if !has_tables {
        database.run(include_str!("policy.sql"))?;
        database.run(&format!("PRAGMA user_version = {POLICY_VERSION}"))?;
    }
    let json = serde_json::to_string(policy).expect("a glossary has only string keys");
    database.run("DELETE FROM policy")?;
    database.execute("INSERT INTO policy VALUES (?)", [json])?;
    if policy.stored.is_none() {
        database.run("DELETE FROM passage")?;
    }
    let mut sizes = FxHashMap::<_, usize>::default();
    for passage in &policy.passages {
        *sizes.entry(passage.block).or_default() += 1;
    }
    for passage in &policy.passages {
        let home = match passage.home {
            Home::Part if sizes[&passage.block] == 1 => Home::Block,
            Home::Part => Home::Rows,
            other => other,
        };
        let saved = SavedPassage::of(&Passage {
            home,
            ..Passage::clone(passage)
        });
        let json = serde_json::to_string(&saved).expect("a passage has only string keys");
        let row = params![passage.id, passage.block.map(BlockId::sql), json];
        database.execute("INSERT INTO passage VALUES (?, ?, ?)", row)?;
    }
    Ok(())
}
