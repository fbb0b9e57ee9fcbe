//! Friends as the entries of a backup, which the save and an account hold too. This is a stored
//! format: see docs/formats.md.

use std::sync::Arc;

use dobbar_engine::{Swipe, day};

use crate::{Friends, Group, Id, Luck, Mark, Member, Score, Table, name};

/// In place of a group's id, for the plain challenges.
const PLAIN: &str = "-";

impl Friends {
    /// Every one starts so. A player may have any number.
    pub const ENTRY_TAG: &str = "friends-";

    pub fn entries(&self) -> Vec<String> {
        let mut entries = Vec::from_iter(self.stays_unnamed.then(|| "friends-unnamed".into()));
        for (id, Group { changes, me, name, since, announced, table }) in &self.groups {
            let name = name::to_hex(Some(name));
            if *changes > 0 {
                entries
                    .push(format!("friends-group,{id},{changes},{me},{since},{announced},{name}"));
            }
            table.write(&id.to_string(), &mut entries);
        }
        self.plain.write(PLAIN, &mut entries);
        entries
    }

    /// The entry is in small letters, with no spaces.
    pub fn read_entry(&mut self, entry: &str) -> Option<()> {
        self.stored.take();
        match Vec::from_iter(entry.strip_prefix(Self::ENTRY_TAG)?.split(','))[..] {
            ["unnamed"] => self.stays_unnamed = true,
            ["group", id, changes, me, since, announced, name] => {
                let group = Group {
                    changes: changes.parse().ok()?,
                    me: me.parse().ok()?,
                    name: name::tidy(&name::from_hex(name)?)?,
                    since: day::parse(since).ok()?,
                    announced: day::parse(announced).ok()?,
                    table: Table::default(),
                };
                self.groups.entry(id.parse().ok()?).or_default().merge(&group);
            }
            [kind, PLAIN, ref fields @ ..] => self.plain.read(kind, fields)?,
            [kind, id, ref fields @ ..] => {
                self.groups.entry(id.parse().ok()?).or_default().table.read(kind, fields)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// For the save.
    pub fn stored(&self) -> Arc<str> {
        self.stored.get_or_init(|| self.entries().join(";").into()).clone()
    }

    pub fn from_stored(stored: &str) -> Option<Self> {
        let mut friends = Self::default();
        stored.split_terminator(';').try_for_each(|entry| friends.read_entry(entry))?;
        Some(friends)
    }
}

impl Table {
    fn write(&self, key: &str, entries: &mut Vec<String>) {
        for (id, Member { heard, renamings, name }) in &self.members {
            let (hidings, name) =
                (self.hidings.get(id).unwrap_or(&0), name::to_hex(name.as_deref()));
            entries.push(format!("friends-member,{key},{id},{heard},{renamings},{hidings},{name}"));
        }
        for (Luck { rules, deal }, round) in &self.rounds {
            let mut entry = format!("friends-scores,{key},{},{rules},{deal}", round.day);
            for (id, Score { points, top, mark, is_replayed, moves }) in &round.scores {
                entry += &format!(",{id}/{points}/{top}/{}", *mark as u8);
                if *is_replayed {
                    entry +=
                        &format!("/{}", moves.as_deref().unwrap_or_default().to_ascii_lowercase());
                }
            }
            entries.push(entry);
        }
    }

    fn read(&mut self, kind: &str, fields: &[&str]) -> Option<()> {
        match (kind, fields) {
            ("member", [id, heard, renamings, hidings, name]) => {
                let (id, name) = (id.parse().ok()?, name::tidy(&name::from_hex(name)?));
                let (heard, renamings) = (day::parse(heard).ok()?, renamings.parse().ok()?);
                self.add_member(id, &Member { heard, renamings, name });
                self.add_hidings(id, hidings.parse().ok()?);
            }
            ("scores", [day, rules, deal, scores @ ..]) => {
                let luck = Luck { rules: rules.parse().ok()?, deal: deal.parse().ok()? };
                let round = self.round(luck, day::parse(day).ok()?);
                for score in scores {
                    let (id, score) = read_score(score)?;
                    round.add(id, &score);
                }
            }
            _ => return None,
        }
        Some(())
    }
}

fn read_score(text: &str) -> Option<(Id, Score)> {
    let mut fields = text.splitn(5, '/');
    let (id, points) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let top = fields.next()?.parse().ok().filter(|&top| top > 0)?;
    let (mark, letters) = (Mark::numbered(fields.next()?.parse().ok()?)?, fields.next());
    let moves = Swipe::from_letters(letters.unwrap_or_default())?;
    let moves = (!moves.is_empty()).then(|| Swipe::letters(&moves).into());
    Some((id, Score { points, top, mark, is_replayed: letters.is_some(), moves }))
}
