import { dispatcher } from 'bite/osa';

interface Finder {
  selection(): { url(): string }[];
}

export const dispatch = dispatcher({
  selection: () => ({
    urls: Application<Finder>('com.apple.finder')
      .selection()
      .map((item) => item.url()),
  }),
});
