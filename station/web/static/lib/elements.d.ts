// The types of what `element` in dom.js takes.

/** What an element may hold. False, null and undefined are left out, so a child can be conditional. */
type Child = Node | string | number | false | null | undefined;

type OwnEvents = "oninput" | "onchange" | "ontoggle" | "onerror";

/** An element's properties, with numbers allowed for text, and any attribute whose name has a dash. */
type Properties<E> = {
  [Name in keyof E]?: Name extends OwnEvents
    ? (event: { target: E }) => unknown
    : E[Name] | null | (E[Name] extends string ? number : never);
} & Record<`${string}-${string}`, string>;
