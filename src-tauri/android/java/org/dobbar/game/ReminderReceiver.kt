package org.dobbar.game

import android.app.AlarmManager
import android.app.NotificationManager
import android.app.PendingIntent
import android.content.BroadcastReceiver
import android.content.Context
import android.content.Intent
import android.content.SharedPreferences
import androidx.core.app.NotificationChannelCompat
import androidx.core.app.NotificationCompat
import androidx.core.app.NotificationManagerCompat

private const val IS_DUE = "org.dobbar.game.REMINDER"
private const val NAME = "reminder"

/** Shows the reminder, and sets the alarm for the next. A restart or an update clears alarms, so it hears of those too. */
class ReminderReceiver : BroadcastReceiver() {
    override fun onReceive(
        context: Context,
        intent: Intent,
    ) {
        if (intent.action == IS_DUE) show(context)
        setAlarm(context)
    }

    private fun show(context: Context) {
        val title = stored(context).getString("title", "")
        val channel = NotificationChannelCompat.Builder(NAME, NotificationManagerCompat.IMPORTANCE_DEFAULT).setName(title)
        NotificationManagerCompat.from(context).createNotificationChannel(channel.build())
        val open = PendingIntent.getActivity(context, 0, Intent(context, MainActivity::class.java), PendingIntent.FLAG_IMMUTABLE)
        val notification =
            NotificationCompat
                .Builder(context, NAME)
                .setSmallIcon(android.R.drawable.ic_popup_reminder)
                .setContentTitle(title)
                .setContentText(stored(context).getString("body", ""))
                .setContentIntent(open)
                .setAutoCancel(true)
        context.getSystemService(NotificationManager::class.java).notify(1, notification.build())
    }

    companion object {
        fun keep(
            context: Context,
            times: String,
            title: String,
            body: String,
        ) {
            val editor = stored(context).edit()
            editor.putString("times", times)
            editor.putString("title", title)
            editor.putString("body", body)
            editor.apply()
            setAlarm(context)
        }

        private fun stored(context: Context): SharedPreferences = context.getSharedPreferences(NAME, Context.MODE_PRIVATE)

        // Not exact, which would need a permission that a game should not ask for.
        private fun setAlarm(context: Context) {
            val alarms = context.getSystemService(AlarmManager::class.java)
            val intent = Intent(context, ReminderReceiver::class.java).setAction(IS_DUE)
            val due = PendingIntent.getBroadcast(context, 0, intent, PendingIntent.FLAG_IMMUTABLE)
            val times = stored(context).getString("times", "").orEmpty().split(" ")
            val next = times.mapNotNull { it.toLongOrNull() }.firstOrNull { it > System.currentTimeMillis() }
            if (next == null) alarms.cancel(due) else alarms.setAndAllowWhileIdle(AlarmManager.RTC_WAKEUP, next, due)
        }
    }
}
