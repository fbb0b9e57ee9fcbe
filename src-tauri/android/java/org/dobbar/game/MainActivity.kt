package org.dobbar.game

import android.content.Intent
import android.content.res.Configuration
import android.graphics.Rect
import android.os.Bundle
import android.view.View
import android.view.ViewGroup
import android.webkit.WebView
import androidx.activity.OnBackPressedCallback
import androidx.activity.enableEdgeToEdge
import androidx.core.view.ViewCompat
import androidx.core.view.WindowInsetsCompat
import kotlin.math.roundToInt

private const val NORMAL_FONT_SIZE = 16

// A page that can never start must not be started for ever.
private var reloadsLeft = 10

class MainActivity : TauriActivity() {
    private var page: WebView? = null
    private val content: View get() = findViewById(android.R.id.content)

    // Tauri binds Back to the first activity alone, and this one may have been made anew.
    private val back =
        object : OnBackPressedCallback(false) {
            override fun handleOnBackPressed() {
                // goBack and canGoBack skip the entries that a link made before the first touch.
                page?.evaluateJavascript("history.back()", null)
            }
        }

    override fun onCreate(savedInstanceState: Bundle?) {
        // Android repeats the intent that began the task, and its link has been followed already.
        val isFromRecents = (intent.flags and Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0
        if (savedInstanceState != null || isFromRecents) intent.data = null
        super.onCreate(savedInstanceState)
        onBackPressedDispatcher.addCallback(this, back)
        followSettings()
        keepClearOfTheBars()
        claimEdgeSwipes()
    }

    // The deep-link plugin may not have loaded yet. When it does, it reads the activity's intent.
    override fun onNewIntent(intent: Intent) {
        setIntent(intent)
        super.onNewIntent(intent)
    }

    override fun onWebViewCreate(webView: WebView) {
        super.onWebViewCreate(webView)
        page = webView
        followSettings()
    }

    override fun onWebViewHistoryChanged(webView: WebView) {
        super.onWebViewHistoryChanged(webView)
        back.isEnabled = webView.copyBackForwardList().currentIndex > 0
    }

    override fun onConfigurationChanged(newConfig: Configuration) {
        super.onConfigurationChanged(newConfig)
        followSettings()
    }

    /** Called from the override in .cargo/config.toml. False lets Android end the app. */
    fun replaceDeadPage(dead: WebView): Boolean {
        if (reloadsLeft == 0) return false
        reloadsLeft -= 1
        page = null
        (dead.parent as? ViewGroup)?.removeView(dead)
        dead.destroy()
        // wry gives an activity that is made anew a new web view.
        recreate()
        return true
    }

    private fun followSettings() {
        enableEdgeToEdge()
        content.setBackgroundColor(getColor(R.color.paper))
        // Zooming would multiply every size, even those that the page caps so that they fit.
        page?.settings?.textZoom = 100
        page?.settings?.defaultFontSize = (NORMAL_FONT_SIZE * resources.configuration.fontScale).roundToInt()
    }

    // CSS safe-area insets are zero before WebView 140, so the page is kept clear natively.
    private fun keepClearOfTheBars() {
        ViewCompat.setOnApplyWindowInsetsListener(content) { view, insets ->
            val bars = WindowInsetsCompat.Type.systemBars() or WindowInsetsCompat.Type.displayCutout()
            val covered = insets.getInsets(bars or WindowInsetsCompat.Type.ime())
            view.setPadding(covered.left, covered.top, covered.right, covered.bottom)
            WindowInsetsCompat.CONSUMED
        }
    }

    // Beside the middle of the board, a swipe from the edge is a move and not Back.
    // Android grants 200 dp of each edge.
    private fun claimEdgeSwipes() {
        content.addOnLayoutChangeListener { view, _, _, _, _, _, _, _, _ ->
            val reach = (100 * resources.displayMetrics.density).toInt()
            val band = Rect(0, view.height / 2 - reach, view.width, view.height / 2 + reach)
            ViewCompat.setSystemGestureExclusionRects(view, listOf(band))
        }
    }
}
