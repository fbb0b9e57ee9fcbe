//! The rows of one player's games.

use std::cell::Cell;

use chrono::DateTime;
use dobbar_games::{GameId, GameMeta, Kind, SavedGame, Slot};
use dobbar_sync::Fingerprint;
use rusqlite::{Connection, Params, Row, params};

use crate::error::{Error, Result};

/// Reading a row costs about as much as reading this many more bytes of its record.
const ROW_BYTES: usize = 200;

pub struct GameRows<'a> {
    pub database: &'a Connection,
    pub player: i64,
    bytes_read: Cell<usize>,
}

pub struct StoredGame {
    pub key: i64,
    pub game: SavedGame,
}

fn stored_game(row: &Row<'_>) -> Result<StoredGame> {
    let id = GameId(row.get::<_, i64>("id")?.cast_unsigned());
    let started = DateTime::from_timestamp_millis(row.get("started")?).unwrap_or_default();
    let kind = if row.get("ranked")? { Kind::Ranked } else { Kind::Practice };
    let meta = GameMeta::new(id, started, kind);
    let record = row.get_ref("record")?.as_str().map_err(Error::internal)?;
    let figures = (row.get("score")?, row.get("top")?, row.get("is_over")?);
    let game = SavedGame::from_stored(meta, record, figures).map_err(Error::internal)?;
    Ok(StoredGame { key: row.get("key")?, game })
}

impl<'a> GameRows<'a> {
    pub fn of(database: &'a Connection, player: i64) -> Self {
        Self { database, player, bytes_read: Cell::new(0) }
    }

    /// Roughly how much has been loaded so far.
    pub fn bytes_read(&self) -> usize {
        self.bytes_read.get()
    }

    fn select(&self, sql: &str, params: impl Params) -> Result<Vec<StoredGame>> {
        let mut query = self.database.prepare_cached(sql)?;
        let found = query.query_and_then(params, stored_game)?.collect::<Result<Vec<_>>>()?;
        let bytes: usize = found.iter().map(|row| row.game.record_text().len() + ROW_BYTES).sum();
        self.bytes_read.set(self.bytes_read() + bytes);
        Ok(found)
    }

    pub fn get(&self, key: i64) -> Result<SavedGame> {
        let found = self.select("SELECT * FROM games WHERE key = ?", [key])?.pop();
        Ok(found.ok_or(rusqlite::Error::QueryReturnedNoRows)?.game)
    }

    pub fn with_fingerprint(&self, Fingerprint(bits): Fingerprint) -> Result<Vec<StoredGame>> {
        let sql = "SELECT * FROM games WHERE player = ? AND fingerprint = ?";
        self.select(sql, [self.player, bits.cast_signed()])
    }

    /// A fingerprint begins with part of its game's id, so one index serves for both.
    pub fn closed_with_id(&self, GameId(id): GameId) -> Result<Vec<StoredGame>> {
        let first = (id << 32).cast_signed();
        self.select(
            "SELECT * FROM games
             WHERE player = ? AND fingerprint BETWEEN ? AND ? AND id = ? AND open_slot IS NULL",
            [self.player, first, first | i64::from(u32::MAX), id.cast_signed()],
        )
    }

    pub fn open_at(&self, slot: Slot) -> Result<Option<StoredGame>> {
        let sql = "SELECT * FROM games WHERE player = ? AND open_slot = ?";
        Ok(self.select(sql, params![self.player, slot.to_string()])?.pop())
    }

    pub fn fingerprints(&self) -> Result<Vec<Fingerprint>> {
        let mut query =
            self.database.prepare_cached("SELECT fingerprint FROM games WHERE player = ?")?;
        let fingerprint = |row: &Row<'_>| Ok(Fingerprint(row.get::<_, i64>(0)?.cast_unsigned()));
        query.query_and_then([self.player], fingerprint)?.collect()
    }

    /// Writes over the row at `key`, or else adds one. Returns the row's key.
    pub fn put(&self, key: Option<i64>, game: &SavedGame, is_open: bool) -> Result<i64> {
        let sql = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        Ok(self.database.prepare_cached(sql)?.insert(params![
            key,
            self.player,
            Fingerprint::of(game, is_open).0.cast_signed(),
            game.meta.id.0.cast_signed(),
            is_open.then(|| Slot::of(game).to_string()),
            game.meta.started.timestamp_millis(),
            game.meta.is_ranked(),
            game.score,
            game.top,
            game.over,
            game.record_text(),
        ])?)
    }

    /// Only for an open game, since a result may point at a closed one.
    pub fn delete(&self, key: i64) -> Result<()> {
        self.database.prepare_cached("DELETE FROM games WHERE key = ?")?.execute([key])?;
        Ok(())
    }
}
