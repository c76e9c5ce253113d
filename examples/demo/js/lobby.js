// The login screen, the choice of room, and the notice.

var Lobby = {
    loaded: 0,

    showLogin: function () {
        showScreen(LOGIN);
        set_group(LOADING_GROUP, 37, 0, 0, 0);
    },

    logIn: function () {
        Lobby.loaded = 0;
        set_group(LOADING_GROUP, 37, 1, 0, 0);
    },

    // The bar's timer runs all the time; it counts only while the bar shows.
    onLoadingTimer: function (times) {
        if (!get_self(ui.loadingBar, 37)) return;
        Lobby.loaded += 10 * times;
        if (Lobby.loaded < 100) return;
        set_group(LOADING_GROUP, 37, 0, 0, 0);
        showScreen(LOBBY);
    },

    clipLoadingBar: function () {
        set_clip(ui.loadingBar, 0, 0, 0, get_self(ui.loadingBar, 20) * Lobby.loaded / 100, get_self(ui.loadingBar, 21));
    },

    openNotice: function () {
        set_level_up(NOTICE, 1);
        set_level(TABLE, 41, 0);
        show(ui.unread, false);
        slide(ui.noticePanel, 35, 0, 255, 200);
    },

    closeNotice: function () {
        set_level_up(NOTICE, 0);
        set_level(TABLE, 41, 1);
    }
};
