/** The provider whose published interface the client follows. It is only ever offered: nothing defaults to it. */
export const ENZOIC = {
  baseUrl: 'https://api.enzoic.com',
  note: 'Enzoic offers this service, and gives accounts at enzoic.com. We are not affiliated with it, and have not tested against it.',
};
