//! What follows the restoring of a backup, wherever it came from.

use dobbar_protocol::{Cause, RequestError, Restore, Restored};
use leptos::prelude::*;

use crate::{
    language::say,
    layers,
    state::{refresh, request, toast},
    widgets::{Answer, Button, Dialog},
    words,
};

pub fn report(Restored { games, new, skipped }: Restored) {
    let restored = say::restored(words::number(games), words::number(new));
    toast(match skipped {
        0 => restored,
        _ => format!("{restored} {}", say::backups_skipped(words::number(skipped))),
    });
    refresh();
}

/// Asks whether to go on with another account's backup. False if the error is anything else.
pub fn ask_about_owner(error: &RequestError) -> bool {
    if error.cause != Cause::OtherAccountsBackup {
        return false;
    }
    let go_on = || request(Restore::Anyway, |restored| _ = restored.map(report));
    layers::open_dialog(move || {
        view! {
            <Dialog title=say::other_backup()>
                <p>{say::other_backup_why()}</p>
                <Button look="pill main" label=say::cancel() press=layers::close />
                <Answer label=say::restore_anyway() then=go_on />
            </Dialog>
        }
    });
    true
}
