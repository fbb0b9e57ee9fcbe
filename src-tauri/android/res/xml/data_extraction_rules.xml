<?xml version="1.0" encoding="utf-8"?>
<!-- From Android 12. The same files as backup_rules.xml. -->
<data-extraction-rules>
    <cloud-backup>
        <include domain="root" path="save.json" />
        <include domain="root" path="save.previous.json" />
        <include domain="root" path="history.jsonl" />
        <include domain="root" path="players" />
        <include domain="root" path="guests" />
    </cloud-backup>
    <device-transfer>
        <include domain="root" path="save.json" />
        <include domain="root" path="save.previous.json" />
        <include domain="root" path="history.jsonl" />
        <include domain="root" path="players" />
        <include domain="root" path="guests" />
    </device-transfer>
</data-extraction-rules>
