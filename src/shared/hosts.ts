/** Loopback, the private and link-local ranges, and the one that carriers and mesh VPNs use. */
const PRIVATE_IPV4 =
  /^(?:10\.\d+|127\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(?:::1\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:)/;
/** A single word, or an ending that the public DNS does not have. */
const PRIVATE_NAME =
  /^[^.:]*$|\.(?:localhost|local|localdomain|lan|home|corp|internal|intranet|private|home\.arpa)\.?$/;

/** Whether the host means another machine on each network. `hostname` is as a URL gives it. */
export function isPrivateHost(hostname: string): boolean {
  return PRIVATE_IPV4.test(hostname) || PRIVATE_IPV6.test(hostname) || PRIVATE_NAME.test(hostname);
}

/** Whether a password sent there crosses the internet in the clear. Tor encrypts the way to an onion service itself. */
export function isUnencrypted(url: string): boolean {
  if (!/^\s*http:\/\/\S/i.test(url)) return false;
  const hostname = URL.parse(url)?.hostname;
  return hostname === undefined || !(isPrivateHost(hostname) || hostname.endsWith('.onion'));
}
