/* A sample answer. The tests make its variants by defining these names above it. */
#include <stdio.h>
#include <stdlib.h>

#ifndef WANTED
#define WANTED 1
#endif
#ifndef START
#define START
#endif
#ifndef HEADING
#define HEADING
#endif
#ifndef CELL
#define CELL(queen) printf("%d ", queen)
#endif
#ifndef END
#define END
#endif
#ifndef DISTANCE
#define DISTANCE abs
#endif

int size = 8, found, columns[8];

int is_safe(int row, int col) {
    for (int above = 0; above < row; above++)
        if (columns[above] == col || DISTANCE(columns[above] - col) == row - above) return 0;
    return 1;
}

void print(void) {
    HEADING;
    for (int row = 0; row < size; row++) {
        for (int col = 0; col < size; col++) CELL(columns[row] == col);
        printf("\n");
    }
    printf("\n");
}

void search(int row) {
    if (row == size) {
        found++;
        print();
        return;
    }
    for (int col = 0; col < size && found < WANTED; col++) {
        if (!is_safe(row, col)) continue;
        columns[row] = col;
        search(row + 1);
    }
}

int main(void) {
    START;
    search(0);
    END;
    return 0;
}
