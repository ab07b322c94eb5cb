/** Something that a tool wants to do. `Text` is `string` in the kernel and `Masked` once it is shown or stored. */
export type Permission<Text extends string = string> =
  /** `unsandboxed` says why the command would run outside the sandbox; it is absent when it runs inside. */
  | { kind: 'command'; command: Text; cwd: Text; unsandboxed?: Text }
  /** A read outside the workspace. */
  | { kind: 'read'; path: Text }
  /** `outside` is true outside the workspace, and for files in it that other programs run, such as Git hooks. */
  | { kind: 'write'; path: Text; outside: boolean }
  | { kind: 'network'; host: Text }
  | { kind: 'secret'; name: Text; destination: Text }
  /** A tool whose effects Sotto can't see, such as one from an MCP server. */
  | { kind: 'tool'; name: Text; readOnly: boolean }

export const APPROVAL_MODES = ['sandbox', 'ask', 'never'] as const

/** `sandbox` asks only to leave it, `ask` asks for everything, and `never` asks only before a secret is used. */
export type ApprovalMode = (typeof APPROVAL_MODES)[number]
