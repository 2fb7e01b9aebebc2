import { monthAndYear } from '../entries.ts';
import type { JsonFormat } from './format.ts';
import { at, each, isList, text } from './values.ts';

export const safariCards: JsonFormat = {
  id: 'safari-cards-json',
  name: 'Safari payment cards',

  recognises: (document) => isList(at(document, 'payment_cards')),

  *items(document) {
    for (const card of each(document, 'payment_cards')) {
      const expiry = monthAndYear(text(card, 'card_expiration_month'), text(card, 'card_expiration_year'));
      yield {
        source: card,
        kind: 'card',
        title: text(card, 'card_name'),
        cards: [{ number: at(card, 'card_number'), expiry }],
      };
    }
  },

  notices: () => [
    {
      code: 'export-incomplete',
      text: "This file holds only Safari's cards. Choose the whole zip file to audit its passwords as well.",
    },
  ],
};
