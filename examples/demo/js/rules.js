// Whoever is first out of cards wins. A play is one to four cards of a rank, or a straight of five, and is beaten only
// by a higher one of its kind. A card is its frame in the sheet: 1 to 52 by suit from the ace, then the two jokers.

var Rules = {
    // 3 is the lowest; then come the king, the ace, the 2 and the jokers.
    rank: function (card) {
        if (card > 52) return card - 37;
        var face = (card - 1) % 13 + 1;
        return face <= 2 ? face + 13 : face;
    },

    sorted: function (cards) {
        return cards.slice().sort(function (a, b) { return Rules.rank(a) - Rules.rank(b) || a - b; });
    },

    shuffled: function () {
        var deck = [];
        for (var card = 1; card <= 54; card++) deck.splice(ifast_random(card), 0, card);
        return deck;
    },

    // The name of a play, or null if the cards are none.
    kind: function (cards) {
        var ranks = Rules.sorted(cards).map(Rules.rank);
        if (ranks.length > 0 && ranks[0] == ranks[ranks.length - 1]) return ["单张", "对子", "三张", "四张"][ranks.length - 1];
        var rises = ranks.every(function (rank, n) { return rank == ranks[0] + n && rank <= 14; });
        return ranks.length == 5 && rises ? "顺子" : null;
    },

    beats: function (cards, last) {
        if (!Rules.kind(cards)) return false;
        if (!last) return true;
        return cards.length == last.length && Rules.rank(Rules.sorted(cards)[0]) > Rules.rank(Rules.sorted(last)[0]);
    },

    // The lowest play that will do, or none.
    choose: function (hand, last) {
        var cards = Rules.sorted(hand);
        var lowest = cards.filter(function (card) { return Rules.rank(card) == Rules.rank(cards[0]); });
        if (!last) return lowest;
        if (last.length == 5) {
            cards = cards.filter(function (card, n) { return n == 0 || Rules.rank(card) != Rules.rank(cards[n - 1]); });
        }
        for (var n = 0; n + last.length <= cards.length; n++) {
            if (Rules.beats(cards.slice(n, n + last.length), last)) return cards.slice(n, n + last.length);
        }
        return [];
    }
};
