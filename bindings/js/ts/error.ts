/** What sort of fault a {@link SurefootError} is. */
export type ErrorKind =
  | "invalid"
  | "unknown_name"
  | "missing"
  | "io"
  | "not_text"
  | "wrong_kind"
  | "unsupported"
  | "version"
  | "too_large"
  | "ambiguous";

/** Why a call was refused. The call has changed nothing. */
export class SurefootError extends Error {
  override readonly name = "SurefootError";

  constructor(
    message: string,
    /** For a program to match on. */
    readonly kind: ErrorKind = "invalid",
    /** The file at fault. */
    readonly file?: string,
    /** The line in that file, from 1. */
    readonly line?: number,
  ) {
    super(message);
  }
}
