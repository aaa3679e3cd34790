/* A sample answer in the C of 1989: no prototypes, implicit int, and abs never declared. */
#include <stdio.h>
#include <conio.h>

int x[9];

place(k, i)
{
    int j;
    for (j = 1; j < k; j++)
        if (x[j] == i || abs(x[j] - i) == k - j) return 0;
    return 1;
}

solve(k)
{
    int i;
    if (k > 8) return 1;
    for (i = 1; i <= 8; i++) {
        x[k] = i;
        if (place(k, i) && solve(k + 1)) return 1;
    }
    return 0;
}

show()
{
    int i, j;
    for (i = 1; i <= 8; i++)
        for (j = 1; j <= 8; j++) printf(j < 8 ? "%d " : "%d\n", x[i] == j);
    return;
}

void main()
{
    clrscr();
    solve(1);
    show();
    getch();
    exit(3);
}
