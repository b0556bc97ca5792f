import { nameKey } from '@bite/host';

/** Scripting marks Recently Deleted by nothing but its name, which is in the user's language. */
const NAMES = `Recently Deleted|Apagadas|Äskettäin poistetut|Baru Dihapus|Đã xóa gần đây|Eliminadas|Eliminades fa poc
Eliminate|Nedavno izbrisano|Nedavno obrisano|Nedávno smazané|Nedávno vymazané|Nemrég törölt|Nylig slettet
Ostatnio usunięte|Recent verwijderd|Recién eliminado|Senast raderade|Slettet for nylig|Son Silinenler|Suppr. récentes
Șterse recent|Terbaru Dipadam|Zuletzt gelöscht|Πρόσφατες διαγραφές|Недавно видалені|Недавно удаленные
נמחקו לאחרונה
المحذوفة مؤخرًا
हालिया डिलीट किए गए|ที่ลบล่าสุด|최근 삭제된 항목|最近删除|最近刪除|最近削除した項目`;

const KEYS = new Set(NAMES.split(/[|\n]/).map(nameKey));

export const isTrashName = (name: string): boolean => KEYS.has(nameKey(name));
