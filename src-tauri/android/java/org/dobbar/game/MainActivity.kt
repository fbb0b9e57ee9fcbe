package org.dobbar.game

import android.graphics.Rect
import android.os.Bundle
import android.view.View
import androidx.activity.enableEdgeToEdge
import androidx.core.view.ViewCompat
import androidx.core.view.WindowInsetsCompat

class MainActivity : TauriActivity() {
  override fun onCreate(savedInstanceState: Bundle?) {
    enableEdgeToEdge()
    super.onCreate(savedInstanceState)
    val content: View = findViewById(android.R.id.content)
    content.setBackgroundResource(R.color.paper)

    // CSS safe-area insets are zero before WebView 140, so the page is kept clear natively.
    ViewCompat.setOnApplyWindowInsetsListener(content) { view, insets ->
      val covered = insets.getInsets(
        WindowInsetsCompat.Type.systemBars() or
          WindowInsetsCompat.Type.displayCutout() or
          WindowInsetsCompat.Type.ime()
      )
      view.setPadding(covered.left, covered.top, covered.right, covered.bottom)
      WindowInsetsCompat.CONSUMED
    }

    // Beside the middle of the board, a swipe from the edge is a move and not Back.
    // Android grants 200 dp of each edge.
    content.addOnLayoutChangeListener { view, _, _, _, _, _, _, _, _ ->
      val reach = (100 * resources.displayMetrics.density).toInt()
      val band = Rect(0, view.height / 2 - reach, view.width, view.height / 2 + reach)
      ViewCompat.setSystemGestureExclusionRects(view, listOf(band))
    }
  }
}
