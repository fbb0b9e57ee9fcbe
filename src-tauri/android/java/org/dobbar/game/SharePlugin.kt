package org.dobbar.game

import android.app.Activity
import android.app.PendingIntent
import android.content.BroadcastReceiver
import android.content.ClipData
import android.content.Context
import android.content.Intent
import android.content.IntentFilter
import android.net.Uri
import android.util.Base64
import androidx.activity.result.ActivityResult
import androidx.core.content.ContextCompat
import androidx.core.content.FileProvider
import app.tauri.annotation.ActivityCallback
import app.tauri.annotation.Command
import app.tauri.annotation.InvokeArg
import app.tauri.annotation.TauriPlugin
import app.tauri.plugin.Invoke
import app.tauri.plugin.JSObject
import app.tauri.plugin.Plugin
import java.io.File

private const val APP_CHOSEN = "org.dobbar.game.APP_CHOSEN"

@InvokeArg
class ShareArguments {
    lateinit var text: String

    /** A PNG file in base 64. */
    var picture: String? = null
}

/** The share sheet, with text and a picture together. src-tauri/src/device/android.rs calls it. */
@TauriPlugin
class SharePlugin(
    activity: Activity,
) : Plugin(activity) {
    // The plugin outlives an activity that is made anew.
    private val context: Context = activity.applicationContext
    private var hasChosen = false

    // The sheet's own result says "cancelled" whatever happened, so only this tells.
    private val choice =
        object : BroadcastReceiver() {
            override fun onReceive(
                context: Context,
                intent: Intent,
            ) {
                hasChosen = true
            }
        }

    init {
        ContextCompat.registerReceiver(context, choice, IntentFilter(APP_CHOSEN), ContextCompat.RECEIVER_NOT_EXPORTED)
    }

    @Command
    fun share(invoke: Invoke) {
        val arguments = invoke.parseArgs(ShareArguments::class.java)
        val message = Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, arguments.text)
        arguments.picture?.let { attach(message, lend(it)) }
        val chosen = Intent(APP_CHOSEN).setPackage(context.packageName)
        val report = PendingIntent.getBroadcast(context, 0, chosen, PendingIntent.FLAG_IMMUTABLE)
        hasChosen = false
        startActivityForResult(invoke, Intent.createChooser(message, null, report.intentSender), "sheetClosed")
    }

    @ActivityCallback
    fun sheetClosed(
        invoke: Invoke,
        result: ActivityResult,
    ) {
        val answer = JSObject()
        answer.put("chosen", hasChosen || result.resultCode == Activity.RESULT_OK)
        invoke.resolve(answer)
    }

    // Each picture has a new name, because other apps keep previews by address.
    private fun lend(picture: String): Uri {
        val folder = File(context.cacheDir, "shared")
        folder.deleteRecursively()
        folder.mkdirs()
        val file = File(folder, "dobbar-${System.currentTimeMillis()}.png")
        file.writeBytes(Base64.decode(picture, Base64.DEFAULT))
        return FileProvider.getUriForFile(context, "${context.packageName}.fileprovider", file)
    }

    private fun attach(
        message: Intent,
        picture: Uri,
    ) {
        message.type = "image/png"
        message.putExtra(Intent.EXTRA_STREAM, picture)
        message.clipData = ClipData.newRawUri(null, picture)
        message.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION)
    }
}
