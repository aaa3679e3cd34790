/* Stands in for the parts of Windows' header with which programs pause and colour the console. */
#pragma once
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned long DWORD;
typedef struct { short X, Y; } COORD;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001 };

#define GetStdHandle(which) ((HANDLE)0)
#define GetTickCount() 0
#define SetConsoleCP(page) 1
#define SetConsoleCursorPosition(...) 1
#define SetConsoleOutputCP(page) 1
#define SetConsoleTextAttribute(console, colour) 1
#define SetConsoleTitle(title) 1
#define Sleep(milliseconds) ((void)0)
