package org.dobbar.game

import android.Manifest
import android.app.Activity
import android.content.Context
import android.os.Build
import androidx.core.app.NotificationManagerCompat
import app.tauri.annotation.Command
import app.tauri.annotation.InvokeArg
import app.tauri.annotation.Permission
import app.tauri.annotation.PermissionCallback
import app.tauri.annotation.TauriPlugin
import app.tauri.plugin.Invoke
import app.tauri.plugin.JSObject
import app.tauri.plugin.Plugin

private const val NOTIFYING = "notifying"

@InvokeArg
class ReminderArguments {
    /** In milliseconds since 1970, with spaces between. With none, the reminder is off. */
    var times: String = ""
    var title: String = ""
    var body: String = ""
    var mayAsk: Boolean = false
}

/** Sets the daily reminder. src-tauri/src/device/android.rs calls it. */
@TauriPlugin(permissions = [Permission(strings = [Manifest.permission.POST_NOTIFICATIONS], alias = NOTIFYING)])
class ReminderPlugin(
    activity: Activity,
) : Plugin(activity) {
    private val context: Context = activity.applicationContext

    @Command
    fun remind(invoke: Invoke) {
        val mayAsk = invoke.parseArgs(ReminderArguments::class.java).mayAsk
        if (mayAsk && !isAllowed() && Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU) {
            requestPermissionForAlias(NOTIFYING, invoke, "set")
        } else {
            set(invoke)
        }
    }

    @PermissionCallback
    fun set(invoke: Invoke) {
        val arguments = invoke.parseArgs(ReminderArguments::class.java)
        ReminderReceiver.keep(context, if (isAllowed()) arguments.times else "", arguments.title, arguments.body)
        val answer = JSObject()
        answer.put("allowed", isAllowed())
        invoke.resolve(answer)
    }

    private fun isAllowed(): Boolean = NotificationManagerCompat.from(context).areNotificationsEnabled()
}
