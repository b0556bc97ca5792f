import { dispatcher } from '@bite/kit/osa/dispatch';
import { accounts, count, defaultFolder, list, read, texts } from './read.ts';
import { change, create, remove } from './write.ts';

export const dispatch = dispatcher({
  accounts,
  default_folder: defaultFolder,
  count,
  list,
  texts,
  read,
  create,
  change,
  delete: remove,
});
