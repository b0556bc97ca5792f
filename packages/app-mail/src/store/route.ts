import { BiteError } from '@bite/host';
import type { MailRoute } from '../reader.ts';
import type { StoreLocation } from './locate.ts';

export function storeRoute(location: StoreLocation): MailRoute {
  throw new BiteError('app_unavailable', `${location.index} cannot be read yet.`);
}
