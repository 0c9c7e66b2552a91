// The contest problem as a contestant would solve it, to time `standings judge contest` against.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

struct Contestant {
    char name[24];
    int total;
};

int main() {
    int contestants, problems;
    if (scanf("%d %d", &contestants, &problems) != 2) return 1;
    std::vector<Contestant> field(contestants);
    for (Contestant &one : field) {
        if (scanf("%23s", one.name) != 1) return 1;
        for (int problem = 0, score; problem < problems; problem++) {
            if (scanf("%d", &score) != 1) return 1;
            one.total += score;
        }
    }
    std::sort(field.begin(), field.end(), [](const Contestant &a, const Contestant &b) {
        return a.total != b.total ? a.total > b.total : strcmp(a.name, b.name) < 0;
    });
    for (const Contestant &one : field) printf("%s %d\n", one.name, one.total);
}
