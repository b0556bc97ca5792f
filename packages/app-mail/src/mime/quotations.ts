/** Where a mail program that does not mark quoted lines begins the earlier message: a rule, or a block of headers. */
const EARLIER_MESSAGE = new RegExp(
  [
    String.raw`\n-{2,9} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original|Messaggio originale) ?-`,
    String.raw`\n(?:_{20,80}\n+)?\*?(?:From|Von|De|Da|Van|Från|Fra|Od|От|差出人|发件人) ?[:：].{1,300}\n` +
      String.raw`\*?(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado|Inviato|Verzonden|Skickat|Sendt|Отправлено|送信日時|发送时间).{0,6}[:：]`,
  ].join('|'),
);
/** What tells "On 3 May 2030, Ann wrote:" from the author's own lead-in: a year, a time or an address. */
const DATED = /\b(?:19|20)\d\d\b|\d:\d\d|@/;
const MOST_ATTRIBUTION_LENGTH = 300;

function withoutAttribution(text: string): string {
  const trimmed = text.trimEnd();
  if (!trimmed.endsWith(':') && !trimmed.endsWith('：')) return text;
  let start = trimmed.lastIndexOf('\n') + 1;
  // Gmail wraps a long one near its end.
  if (/^(?:\S+> )?\S+$/.test(trimmed.slice(start, start + MOST_ATTRIBUTION_LENGTH)) && start > 1) {
    start = trimmed.lastIndexOf('\n', start - 2) + 1;
  }
  const lines = trimmed.slice(start);
  return lines.length <= MOST_ATTRIBUTION_LENGTH && DATED.test(lines) ? trimmed.slice(0, start) : text;
}

/** Parts what the author wrote from what they quoted. A text that is all quotation is the author's. */
export function splitQuotations(text: string): { own: string; quoted: string } {
  const earlier = EARLIER_MESSAGE.exec(text)?.index ?? text.length;
  const top = text.slice(0, earlier);
  let [own, quoted] = ['', ''];
  for (let at = 0; at < top.length; ) {
    const found = top.startsWith('>', at) ? at : top.indexOf('\n>', at) + 1 || top.length;
    let end = found;
    while (top.startsWith('>', end)) end = top.indexOf('\n', end) + 1 || top.length;
    own += end > found ? withoutAttribution(top.slice(at, found)) : top.slice(at);
    quoted += top.slice(found, end);
    at = end;
  }
  own = own.trim();
  return own === '' ? { own: text.trim(), quoted: '' } : { own, quoted: (quoted + text.slice(earlier)).trim() };
}
