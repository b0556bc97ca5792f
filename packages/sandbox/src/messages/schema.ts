const columns = (type: string, names: string): string =>
  names
    .split(/\s+/)
    .map((name) => `${name} ${type}`)
    .join(', ');
const numbers = (names: string): string => columns('INTEGER DEFAULT 0', names);
const texts = (names: string): string => columns('TEXT', names);
const KEY = 'ROWID INTEGER PRIMARY KEY AUTOINCREMENT';

/** The part of chat.db that bite reads, with an index wherever macOS has one that a query leans on. */
export const SCHEMA = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE handle (${KEY}, ${texts('id service')}, UNIQUE (id, service));
  CREATE TABLE chat (${KEY}, guid TEXT UNIQUE, ${texts('chat_identifier service_name display_name')},
    ${numbers('style last_read_message_timestamp')});
  CREATE TABLE message (${KEY}, guid TEXT UNIQUE, attributedBody BLOB, message_summary_info BLOB,
    ${texts('text subject service group_title balloon_bundle_id')},
    ${texts('associated_message_guid associated_message_emoji thread_originator_guid')},
    ${numbers('handle_id date date_edited date_retracted part_count schedule_type cache_has_attachments')},
    ${numbers('is_from_me is_read is_sent is_delivered error')},
    ${numbers('item_type group_action_type other_handle associated_message_type')});
  CREATE TABLE attachment (${KEY}, ${texts('guid original_guid filename transfer_name mime_type')},
    ${numbers('total_bytes hide_attachment')});
  CREATE TABLE chat_handle_join (${numbers('chat_id handle_id')}, UNIQUE (chat_id, handle_id));
  CREATE TABLE chat_message_join (${numbers('chat_id message_id message_date')}, PRIMARY KEY (chat_id, message_id));
  CREATE TABLE chat_recoverable_message_join (${numbers('chat_id message_id delete_date')},
    PRIMARY KEY (chat_id, message_id));
  CREATE TABLE message_attachment_join (${numbers('message_id attachment_id')}, UNIQUE (message_id, attachment_id));
  CREATE INDEX timeline ON chat_message_join (chat_id, message_date, message_id);
  CREATE INDEX chat_of_message ON chat_message_join (message_id);
  CREATE INDEX by_date ON message (date);
  CREATE INDEX by_read_state ON message (is_read, is_from_me);
  CREATE INDEX by_target ON message (associated_message_guid) WHERE associated_message_guid IS NOT NULL;`;
