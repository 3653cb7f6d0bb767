// What today's types owe to those of a release. Each of these compiles only while its promise is kept.

/** What a program gets from the package: it offers all that it did. */
export type StillOffers<Old, Now extends Old> = Now

/** What a program gives to the package: each old value is accepted, and no optional field has gone. */
export type StillAccepts<Old extends Now, Now extends NoFieldLost<Old, Now>> = Old
type NoFieldLost<Old, Now> = keyof Old extends keyof Now ? unknown : { lost: Exclude<keyof Old, keyof Now> }

/** What a program reads back out of its own options. Only a choice among names may have gained values. */
export type StillReads<Old, Now extends { [Name in Exclude<keyof Old, 'mode' | 'cut'>]?: Old[Name] }> = Now

/** A wrapper or a mock takes the type of its argument from the method, and reads from it. */
export type ArgumentOf<Owner extends { setOptions(options: never): void }> = Parameters<Owner['setOptions']>[0]
