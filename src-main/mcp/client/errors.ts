/** Trying again would fail in the same way until the person changes something. */
export class Refused extends Error {}

/** The server turned a call away because it has forgotten the session, so the call did not run. */
export class SessionExpired extends Error {
  override message = 'The server has ended the session.'
}
