//! The Account page.

use std::sync::Arc;

use dobbar_protocol::{AccountAct, AskStandings};
use tauri::State;

use super::{Answer, aside};
use crate::account::Account;

#[tauri::command]
pub async fn account(account: State<'_, Arc<Account>>, request: AccountAct) -> Answer<AccountAct> {
    aside(&account, |account| account.act(request)).await
}

#[tauri::command]
pub async fn standings(account: State<'_, Arc<Account>>) -> Answer<AskStandings> {
    aside(&account, Account::standings).await
}
