/** Where a mail program that does not mark quoted lines begins the earlier message: a rule, or a block of headers. */
const EARLIER_MESSAGE = new RegExp(
  [
    String.raw`\n-{2,9} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original|Messaggio originale) ?-`,
    String.raw`\n(?:_{20,80}\n+)?\*?(?:From|Von|De|Da|Van|Från|Fra|Od|От|差出人|发件人) ?[:：].{1,300}\n` +
      String.raw`\*?(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado|Inviato|Verzonden|Skickat|Sendt|Отправлено|送信日時|发送时间).{0,6}[:：]`,
  ].join('|'),
);
/** Such as "On 3 May 2030, Ann wrote:", which Gmail may wrap before its last word. */
const ATTRIBUTION = /(?:^|\n)(?=.*\d).{8,250}(?:\n.{0,80})?[:：]\s*$/;
const ATTRIBUTION_WINDOW = 340;

function withoutAttribution(text: string): string {
  const tail = text.trimEnd().slice(-ATTRIBUTION_WINDOW);
  if (!/[:：]$/.test(tail)) return text;
  const lastLine = tail.slice(tail.lastIndexOf('\n') + 1);
  const found = (ATTRIBUTION.exec(lastLine) ?? (/@|^wrote/.test(lastLine) ? ATTRIBUTION.exec(tail) : undefined))?.[0];
  return found ? text.trimEnd().slice(0, -found.length) + '\n' : text;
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
