/** The last step of the build. */
import { writeListing } from '@bite/host/catalog';
import { bite } from './built-ins.ts';

writeListing(bite);
