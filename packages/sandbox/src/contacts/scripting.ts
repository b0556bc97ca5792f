import type { Mac, ScriptableApp, ScriptClass } from '../app.ts';
import { cardsOf, type StoredCard } from './state.ts';

/** The Contacts app, as far as notes go. It keeps a change to itself until `save`. */
export function scripting(mac: Mac): ScriptableApp {
  const cards = cardsOf(mac);
  const unsaved = new Map<string, string>();
  const person: ScriptClass<StoredCard> = {
    properties: {
      id: ({ card }) => card.id,
      note: {
        get: ({ card, note }) => (unsaved.get(card.id) ?? note) || undefined,
        set: ({ card }, value) => void unsaved.set(card.id, value.text()),
      },
    },
    current: ({ card }) => cards.get(card.id),
  };
  return {
    classes: {
      application: {
        elements: { people: { class: 'person', all: () => cards.all(), byId: (_app, id) => cards.get(String(id)) } },
      },
      person,
    },
    commands: {
      save: {
        run() {
          for (const [id, note] of unsaved) {
            const stored = cards.get(id);
            if (stored) cards.put(id, { ...stored, note });
          }
        },
      },
    },
    afterScript: () => unsaved.clear(),
  };
}
