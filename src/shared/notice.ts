/** Something the user should know about an input or a run that is not about one item. Never quotes the input. */
export interface Notice {
  code: string;
  text: string;
  /** It calls for action, and is more than a remark. */
  serious?: true;
}
