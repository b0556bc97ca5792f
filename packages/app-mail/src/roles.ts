import { fold } from '@bite/kit/fold';

export const ROLES = ['inbox', 'archive', 'sent', 'drafts', 'trash', 'junk'] as const;
export type Role = (typeof ROLES)[number];

/**
 * What Mail, iCloud, Exchange and Gmail call each role, in Mail's languages. Where an account has
 * several, the earlier name wins, so the names that Mail gives come first.
 */
const NAMES: Record<Role, string> = {
  inbox: `INBOX, Posteingang, Eingang, Boîte de réception, Bandeja de entrada, Entrada, Posta in arrivo, In entrata,
    Caixa de entrada, A receber, Postvak IN, Inkomend, Inkorg, Inkorgen, Indbakke, Innboks, Saapuneet,
    Skrzynka odbiorcza, Odebrane, Przychodzące, Doručená pošta, Příchozí, Prijaté, Beérkezett üzenetek,
    Beérkezett elemek, Bejövő, Mesaje primite, Primite, Ulazna pošta, Prejeto, Safata d'entrada, Gelen Kutusu,
    Εισερχόμενα, Входящие, Вхідні, דואר נכנס, علبة الوارد, البريد الوارد, इनबॉक्स, กล่องขาเข้า, กล่องจดหมายเข้า, Hộp thư đến,
    Kotak Masuk, Peti Masuk, 受信トレイ, 受信, 收件箱, 收件匣, 받은 편지함`,
  archive: `Archive, Archives, Archiv, Archivo, Archivado, Archivio, Arquivo, Arquivo Morto, Archief, Archiveren, Arkiv,
    Arkisto, Archiwum, Archív, Archívum, Arhivă, Arhiv, Arxiu, Arşiv, Αρχειοθήκη, Αρχειοθέτηση, Архив, Архів, ארכיון,
    الأرشيف, أرشيف, संग्रह, เก็บถาวร, Lưu trữ, Arsip, Arkib, アーカイブ, 归档, 存档, 封存, 보관, 보관함, 아카이브,
    All Mail, Alle Nachrichten, Tous les messages, Todos, Tutti i messaggi, Todos os e-mails, Todo o correio,
    Alle e-mail, Alle berichten, Alla mail, All e-post, Alle mails, Kaikki viestit, Wszystkie, Všechny zprávy,
    Všetky správy, Összes levél, Toate mesajele, Sva pošta, Vsa pošta, Tots els missatges, Tüm Postalar,
    Όλα τα μηνύματα, Вся почта, Уся пошта, כל הדואר, كل البريد, सभी मेल, จดหมายทั้งหมด, Tất cả thư, Semua Email, Semua Mel,
    すべてのメール, 所有邮件, 全部郵件, 所有郵件, 전체보관함`,
  sent: `Sent Messages, Sent Items, Sent Mail, Sent, Gesendete Elemente, Gesendete Objekte, Gesendet, Éléments envoyés,
    Messages envoyés, Envoyés, Elementos enviados, Itens Enviados, E-mails enviados, Correio enviado, Enviados,
    Enviadas, Enviado, Posta inviata, Inviata, Verzonden items, Verzonden berichten, Verzonden, Verstuurd, Skickat,
    Skickade, Sendt post, Sendte elementer, Sendte mails, Sendt e-post, Sendt, Lähetetyt, Lähetetyt viestit,
    Elementy wysłane, Wysłane, Odeslaná pošta, Odeslané, Odoslaná pošta, Odoslané, Elküldött elemek,
    Elküldött levelek, Elküldött, Elemente trimise, Mesaje trimise, Trimise, Poslane stavke, Poslana pošta, Poslano,
    Elements enviats, Enviats, Gönderilmiş Öğeler, Gönderilmiş Postalar, Gönderilen, Απεσταλμένα, Отправленные,
    Надіслані, פריטים שנשלחו, דואר יוצא, العناصر المرسلة, البريد المرسل, भेजे गए आइटम, भेजी गई मेल, รายการที่ถูกส่ง, ส่งแล้ว,
    Mục đã Gửi, Thư đã gửi, Item Terkirim, Surat Terkirim, Terkirim, Item Dihantar, Mel Dihantar, 送信済みアイテム,
    送信済みメール, 送信済み, 已发送邮件, 已发邮件, 已发送, 寄件備份, 已傳送, 보낸 편지함`,
  drafts: `Drafts, Draft, Entwürfe, Brouillons, Borradores, Bozze, Rascunhos, Concepten, Utkast, Kladder, Kladd,
    Luonnokset, Wersje robocze, Robocze, Koncepty, Piszkozatok, Schițe, Ciorne, Mesaje nefinalizate, Skice, Osnutki,
    Esborranys, Taslaklar, Πρόχειρα, Черновики, Чернетки, טיוטות, المسودات, مسودات, ड्राफ़्ट, แบบร่าง, ร่างจดหมาย, Thư nháp,
    Bản thảo, Draf, 下書き, 草稿, 草稿箱, 임시 보관함`,
  trash: `Deleted Messages, Deleted Items, Trash, Bin, Deleted, Gelöschte Elemente, Gelöschte Objekte, Papierkorb,
    Gelöscht, Éléments supprimés, Corbeille, Elementos eliminados, Papelera, Posta eliminata, Cestino,
    Itens Excluídos, Itens Eliminados, Lixeira, Lixo, Caixote do Lixo, Verwijderde items, Prullenbak, Prullenmand,
    Borttaget, Borttagna objekt, Papperskorg, Papperskorgen, Slettet post, Slettede elementer, Papirkurv, Poistetut,
    Roskakori, Elementy usunięte, Kosz, Odstraněná pošta, Odstránené položky, Koš, Törölt elemek, Kuka,
    Elemente șterse, Coș de gunoi, Izbrisane stavke, Otpad, Smeće, Izbrisano, Smetnjak, Elements suprimits, Paperera,
    Silinmiş Öğeler, Çöp Kutusu, Çöp Sepeti, Διαγραμμένα, Κάδος απορριμμάτων, Κάδος, Удаленные, Корзина, Видалені,
    Кошик, Смітник, פריטים שנמחקו, אשפה, العناصر المحذوفة, المهملات, हटाए गए आइटम, ट्रैश, รายการที่ถูกลบ, ถังขยะ,
    Mục đã Xóa, Thùng rác, Item Terhapus, Sampah, Tong Sampah, Item Dipadam, 削除済みアイテム, ゴミ箱, 已删除邮件, 已删除,
    废纸篓, 刪除的郵件, 垃圾桶, 지운 편지함, 휴지통`,
  junk: `Junk, Junk Email, Junk E-mail, Junk Mail, Spam, Bulk Mail, Bulk, Junk-E-Mail, Spamverdacht,
    Courrier indésirable, Indésirables, Correo no deseado, No deseado, Posta indesiderata, Indesiderata,
    Lixo Eletrônico, E-mail de Lixo, Indesejado, Ongewenste e-mail, Skräppost, Uønsket mail, Uønsket post,
    Søppelpost, Roskaposti, Wiadomości-śmieci, Niechciane, Nevyžádaná pošta, Nevyžiadaná pošta, Levélszemét,
    E-mail nedorit, Bezvrijedna e-pošta, Neželjena pošta, Neželena e-pošta, Vsiljena pošta, Correu brossa,
    Gereksiz E-posta, İstenmeyen, Ανεπιθύμητη αλληλογραφία, Ανεπιθύμητα, Нежелательная почта, Спам, Небажана пошта,
    דואר זבל, ספאם, البريد الإلكتروني غير الهام, الرسائل غير المرغوب فيها, जंक ईमेल, स्पैम, อีเมลขยะ, จดหมายขยะ, Thư rác,
    Email Sampah, E-mel Remeh, 迷惑メール, 垃圾邮件, 垃圾郵件, 정크 메일, 스팸함`,
};

/** Gmail's own mailboxes lie in this folder, where no label of the user's can. */
export const GMAIL_FOLDER = /^\[(?:Gmail|Google Mail)\]\//i;
/** Some IMAP servers keep every mailbox inside the inbox. */
const INBOX_FOLDER = /^INBOX[/.]/i;

const keyOf = (name: string): string => fold(name).replace(/\s+/g, '');

let known: Map<string, { role: Role; rank: number }> | undefined;

/** The path of each role that one of an account's mailboxes is named for. The others stay unassigned. */
export function findRoles(paths: readonly string[]): Partial<Record<Role, string>> {
  known ??= new Map(
    ROLES.flatMap((role) => NAMES[role].split(',').map((name, rank) => [keyOf(name), { role, rank }] as const)),
  );
  const names = known;
  const candidates = paths.flatMap((path) => {
    const named = names.get(keyOf(path.replace(GMAIL_FOLDER, '').replace(INBOX_FOLDER, '')));
    const tier = GMAIL_FOLDER.test(path) ? 0 : INBOX_FOLDER.test(path) ? 2 : 1;
    return named ? [{ path, tier, ...named }] : [];
  });
  const roles: Partial<Record<Role, string>> = {};
  for (const { role, path } of candidates.sort((a, b) => a.tier - b.tier || a.rank - b.rank)) roles[role] ??= path;
  return roles;
}
