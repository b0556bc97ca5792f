// All that is used of LanceDB. Loading this loads its native module, so only lance.ts does, and lazily.
export { BooleanQuery, connect, Index, MatchQuery, Occur, Operator, PhraseQuery, Session } from '@lancedb/lancedb';
