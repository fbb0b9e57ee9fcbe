<?xml version="1.0" encoding="utf-8"?>
<!-- Up to Android 11. Tauri's data folder is the app's root. account.json holds a token, so it is left out. -->
<full-backup-content>
    <include domain="root" path="save.json" />
    <include domain="root" path="save.previous.json" />
    <include domain="root" path="history.jsonl" />
    <include domain="root" path="players" />
    <include domain="root" path="guests" />
</full-backup-content>
