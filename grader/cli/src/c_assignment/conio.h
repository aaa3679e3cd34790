/* Stands in for the DOS header, which programs use to clear the screen and wait for a key. */
#define clrscr() ((void)0)
#define getch() '\n'
#define getche() '\n'
#define _getch() '\n'
