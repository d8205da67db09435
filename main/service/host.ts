export interface PythonRequest {
  /** Variables last from one call to the next while this stays the same. */
  owner: string
  code: string
  /** The task folder's files in base64, by their paths. */
  files: Record<string, string>
  maxCharacters: number
  /** For the code alone: starting Python does not count. */
  seconds: number
}

/** Resolves to the sandbox's reply, or to null where the code was stopped. */
export type RunPython = (request: PythonRequest) => Promise<string | null>

/** What the service needs from the process that runs it. The command line has none of the optional parts. */
export interface Host {
  /** The data folder. */
  home: string
  /** A person works in a window, whose sessions last. A command's session ends with it. */
  window?: boolean
  /** The system's proxy rule for a URL, as Chromium words it: `DIRECT` or `PROXY host:port`. */
  resolveProxy?(url: string): Promise<string>
  /** Resolves to null where the system has no keyring. */
  encryptSecret?(secret: string): Promise<string | null>
  decryptSecret?(sealed: string): Promise<string>
  /** Runs code in a sandbox, which needs Chromium. */
  runPython?: RunPython
  stopPython?(): Promise<void>
}
