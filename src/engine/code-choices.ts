/** An item of the option `missingCode`: a number, `none`, or either after `NAME=` for one column. */
export const CODE_CHOICE: RegExp = /^(?:(.+)=)?(none|[-+]?\d*\.?\d+(?:e[-+]?\d\d?)?)$/s;
