/**
 * The newest revision of the built-in systems' behaviour, which new runs get. A replay or a save
 * plays by the one that it began with. docs/compatibility.md lists what differs, and each old branch
 * is marked "Revision 1".
 */
export const ENGINE_REVISION = 2;
