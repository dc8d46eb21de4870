// Accepted? with libspot: is the language of a tree's paths inside a deterministic automaton's?
//
// Reads both as numbers from a file. Prints the seconds of the faster of Spot's two quickest
// routes, and the bytes that it needs. Building and complementing the inputs is not counted.

#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <spot/twaalgos/dualize.hh>
#include <spot/twaalgos/product.hh>
#include <string>

// The kernel's figure for this process, such as "VmRSS:", in bytes.
static double status(const std::string& key) {
    std::ifstream file("/proc/self/status");
    std::string word;
    while (file >> word && word != key) {}
    double kibibytes = 0;
    file >> kibibytes;
    return kibibytes * 1024;
}

// Each state is its acceptance, then `degree` pairs of letter and target.
static spot::twa_graph_ptr read(std::istream& input, const spot::bdd_dict_ptr& dictionary) {
    auto graph = spot::make_twa_graph(dictionary);
    const int low = graph->register_ap("p"), high = graph->register_ap("q");
    unsigned states, degree;
    input >> states >> degree;
    graph->set_buchi();
    graph->new_states(states);
    for (unsigned state = 0; state < states; state++) {
        bool accepting;
        input >> accepting;
        for (unsigned slot = 0, letter, target; slot < degree && input >> letter >> target; slot++) {
            const bdd label = (letter & 1 ? bdd_ithvar(low) : bdd_nithvar(low)) &
                              (letter & 2 ? bdd_ithvar(high) : bdd_nithvar(high));
            graph->new_acc_edge(state, target, label, accepting);
        }
    }
    return graph;
}

int main(int, char** arguments) {
    std::ifstream input(arguments[1]);
    const int runs = std::stoi(arguments[2]);
    const auto dictionary = spot::make_bdd_dict();
    const auto tree = read(input, dictionary);
    tree->set_acceptance(0, spot::acc_cond::acc_code::t());
    for (auto& edge : tree->edges()) edge.acc = {};
    const auto rejected = spot::dualize(read(input, dictionary));

    malloc_trim(0);
    const double before = status("VmRSS:");
    double seconds = 1e9, bytes = 0;
    for (int run = 0; run < 2 * runs; run++) {
        const std::clock_t start = std::clock();
        const bool accepted =
            run % 2 ? spot::product(tree, rejected)->is_empty() : !tree->intersects(rejected);
        seconds = std::min(seconds, double(std::clock() - start) / CLOCKS_PER_SEC);
        if (!accepted) return 1;
        if (run == 0) bytes = status("VmHWM:") - before;
    }
    std::cout << seconds << ' ' << bytes << '\n';
}
